/* Null plus an offset is copied, as bytes, from one variable or member to another. */
#include <string.h>
struct node { long key; char text[8]; };
static char *kept, *other;
void put(void *to, void *from, size_t n) { memcpy(to, from, n); }
void make(struct node *n, char *s) { char *text = n->text; put(&kept, &text, sizeof text); other = s; }
int first(void) { return kept ? *kept : 0; } // maybe null-dereference
int second(void) { return other ? *other : 0; } // never null-dereference
/* ---- */
#include <string.h>
struct node { long key; char text[8]; };
struct history { char *newest, *older, *oldest; long count; char *title; };
void shift(struct history *h, struct node *n) {
  h->newest = n->text;
  memmove(&h->older, &h->newest, 2 * sizeof h->older);
}
int older(struct history *h) { return h && h->older ? *h->older : 0; } // maybe null-dereference
int title(struct history *h) { return h && h->title ? *h->title : 0; } // never null-dereference
