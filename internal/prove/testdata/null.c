/* A null pointer plus an offset passes a test for null, wherever it has travelled. */
struct link { struct link *next; };
struct item { long key; struct link link; };

int offset_from_null(int *p) {
  int *q = p + 2;
  return q ? *q : 0; // maybe null-dereference
}
int offset_from_tested(int *p) {
  if (!p) return 0;
  int *q = p + 2;
  return *q; // never null-dereference
}
int far_from_null(int on) {
  char *p = 0;
  return on ? p[100000] : 0; // maybe null-dereference
}
int walks_back(const char *s, int n) {
  const char *e = s + n;
  while (e > s)
    if (*--e != ' ') return 1; // maybe null-dereference
  return 0;
}
int walks_back_from_tested(const char *s, int n) {
  if (!s) return 0;
  for (const char *e = s + n; e > s;)
    if (*--e != ' ') return 1; // never null-dereference
  return 0;
}
int steps_first(const char *s, int n) {
  while (n--)
    if (s++ && *s) return 1; // maybe null-dereference
  return 0;
}
int walks_list(struct link *l) {
  int n = 0;
  for (; l; n++)
    l = l->next; // never null-dereference
  return n;
}
static struct link *link_of(struct item *it, ...) { return &it->link; }
int as_argument(struct link *l) { return l ? l->next != 0 : 0; } // maybe null-dereference
int as_good_argument(struct link *l) { return l ? l->next != 0 : 0; } // never null-dereference
int as_result(struct item *it) {
  struct link *l = link_of(it);
  return l ? l->next != 0 : 0; // maybe null-dereference
}
static int by_pointer(struct link *l) { return l ? l->next != 0 : 0; } // maybe null-dereference
int (*hook)(struct link *) = by_pointer;
int passes(struct item *it, struct item *tested, struct item *used) {
  int n = as_argument(&it->link) + hook(&it->link) + used->key;
  return n + as_good_argument(&used->link) + (tested ? as_good_argument(&tested->link) : 0);
}
int from_integer(unsigned long n) {
  char *p = (char *)n;
  return p ? *p : 0; // maybe null-dereference
}
/* ---- */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
struct buffer { char *p; unsigned long count; };

void counts(struct buffer *b) { b->count++; }
void advances(struct buffer *b, char *s) { if (*s) b->p = s + 1; }
int member(struct buffer *b) { return b && b->p ? *b->p : 0; } // never null-dereference
int count_as_pointer(struct buffer *b) { return b && b->count ? *(char *)b->count : 0; } // maybe null-dereference
int found(const char *s) {
  char *colon = strchr(s, ':'), *home = getenv("HOME");
  return colon && home ? colon[1] + *home : 0; // never null-dereference
}
int mapped(int fd) {
  char *p = mmap(0, 1, PROT_READ, MAP_PRIVATE, fd, 0);
  return p ? *p : 0; // maybe null-dereference
}
/* ---- */
struct buffer { char *p; struct buffer *next; };
void advances(struct buffer *b) { b->p++; }
int of_another_type(struct buffer *b) { return b && b->next ? b->next->next != 0 : 0; } // never null-dereference
int as_void(void **p) { return p && *p ? *(char *)*p : 0; } // maybe null-dereference
int stored(struct buffer *b) { return b && b->p ? *b->p : 0; } // maybe null-dereference
/* ---- */
struct link { struct link *next; };
struct item { long key; struct link link; };
void as_void(void **to, struct item *it) { *to = &it->link; }
int from_void(struct link *l) { return l && l->next ? l->next->next != 0 : 0; } // maybe null-dereference
/* ---- */
#include <stdlib.h>
void *(*allocate)(size_t) = malloc;
void (*release)(void *) = free;
int through_hook(void) {
  int *p = allocate(sizeof *p);
  return p ? *p = 1 : 0; // never null-dereference
}
/* ---- */
char *deleted = (char *)-1;
int sentinel(void) { return deleted ? *deleted : 0; } // maybe null-dereference
/* ---- */
union word { struct { long n; } number; char *p; };
void set(union word *w) { w->number.n = 8; }
int punned(union word *w) { return w && w->p ? *w->p : 0; } // maybe null-dereference
/* ---- */
#include <string.h>
void set(char **to, unsigned long n) { memcpy(to, &n, sizeof n); }
int copied(char **p) { return p && *p ? **p : 0; } // maybe null-dereference
/* ---- */
#include <stdarg.h>
static int first(int n, ...) {
  va_list list;
  va_start(list, n);
  char *p = va_arg(list, char *);
  va_end(list);
  return p ? *p : 0; // maybe null-dereference
}
int among_varargs(char *s) { return first(0, s + 1); }
/* ---- */
/* Members are told apart, unless they may end a common initial sequence. */
struct scanner { int line; char *cursor, *name; };
struct view { int count; char *text; };
void advances(struct scanner *s) { s->cursor++; }
int other_member(struct scanner *s) { return s && s->name ? *s->name : 0; } // never null-dereference
int same_member(struct scanner *s) { return s && s->cursor ? *s->cursor : 0; } // maybe null-dereference
int same_layout(struct view *v) { return v && v->text ? *v->text : 0; } // maybe null-dereference
int any_member(char **p) { return p && *p ? **p : 0; } // maybe null-dereference
/* ---- */
struct scanner { char *name, **slot; };
void through_pointer(struct scanner *s, char *p) { *s->slot = p + 1; }
int member(struct scanner *s) { return s && s->name ? *s->name : 0; } // maybe null-dereference
/* ---- */
struct pair { int key; char *first, *second; };
void initialises(struct pair *to, char *p) { struct pair made = {0, 0, p + 1}; *to = made; }
int member(struct pair *s) { return s && s->second ? *s->second : 0; } // maybe null-dereference
/* ---- */
#include <stdlib.h>
static char *name = "none", *label = "none";
void rename_to(char *p) { if (p) name = p; label = p; }
int always_set(void) { return *name; } // never null-dereference
int not_always(void) { return *label; } // maybe null-dereference
void second_use(int c) {
  int *p = malloc(2 * sizeof *p);
  if (c) p[0] = 0; // maybe null-dereference
  *p = 0; // maybe null-dereference
  *p = 1; // never null-dereference
}
/* ---- */
struct node { struct node *next; };
void unseen(struct node **);
int variables(struct node *p, struct node *q) {
  struct node *moved = p + 1, *same = q;
  unseen(&moved), unseen(&same);
  if (same) q = same->next; // never null-dereference
  return moved ? moved->next == q : 0; // maybe null-dereference
}
/* ---- */
struct scanner { char **slot; long gap; char *name; };
void publishes(struct scanner *s, char *p) { __atomic_store_n(s->slot, p + 1, __ATOMIC_RELEASE); }
int member(struct scanner *s) { return s && s->name ? *s->name : 0; } // maybe null-dereference
/* ---- */
/* A distance from a variable does not make a pointer to that variable. */
#include <string.h>
void cut(char *out) { char line[8] = "a:b"; char *c = strchr(line, ':'); if (!c) return;
  out[line + 3 - c] = 0; } // maybe null-dereference
