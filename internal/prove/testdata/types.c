/* Accesses are told apart by member and by type, in the function and in its callees. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct queue { int size, count; double *slots; char name[8]; unsigned busy : 1; };
struct other { char tag; long pad; int size; };
struct alike { int first; };
union word { struct { long key; int weight; } pair; double real; };
void unseen(void);

int other_member(struct queue *q, struct queue *r) { q->size = 1, r->count = 0; return 8 / q->size; } // never division
int same_member(struct queue *q, struct queue *r) { q->size = 1, r->size = 0; return 8 / q->size; } // maybe division
int other_struct(struct queue *q, struct other *o) { q->size = 1, o->size = 0; return 8 / q->size; } // never division
int common_start(struct queue *q, struct alike *a) { q->size = 1, a->first = 0; return 8 / q->size; } // maybe division
int other_type(struct queue *q) { q->size = 1, q->slots[0] = 0; return 8 / q->size; } // never division
int same_type(struct queue *q, int *p) { q->size = 1, *p = 0; return 8 / q->size; } // maybe division
int other_sign(struct queue *q, unsigned *p) { q->size = 1, *p = 0; return 8 / q->size; } // maybe division
int as_bytes(struct queue *q, char *p) { q->size = 1, *p = 0; return 8 / q->size; } // maybe division
int own_text(struct queue *q, struct queue *r, int i) { q->size = 1, r->name[i] = 0; return 8 / q->size; } // never division
int overlaid(struct other *o, struct queue *r, int i) { o->size = 1, r->name[i] = 0; return 8 / o->size; } // maybe division
int own_bits(struct queue *q, struct queue *r) { q->size = 1, r->busy = 0; return 8 / q->size; } // never division
int same_bits(struct queue *q, struct queue *r) { q->busy = 1, r->busy = 0; return 8 / q->busy; } // maybe division
int in_union(union word *v, union word *w) { v->pair.key = 1, w->real = 0; return 8 / v->pair.key; } // maybe division
int whole(struct queue *q, struct queue *r, struct queue *s) { q->size = 1, *r = *s; return 8 / q->size; } // maybe division
int reused(void *p, void *q) { *(int *)p = 1, *(float *)q = 0; return 8 / (int)*(float *)p; } // maybe division
int reused_bits(void *p, void *q) { *(int *)p = 0, *(float *)q = 1; if (*(float *)p == 0) return 0;
  return 1; } // maybe runs

static void counts(struct queue *q, int n) { if (n) counts(q, n - 1); else q->count = 0, free(q->slots); }
static void resets(struct queue *q, int n) { if (n) resets(q, n - 1); else q->size = 0; }
static void clears(void *p, int n) { if (n) clears(p, n - 1); else memset(p, 0, 4); }
static void formats(int n) { char text[16]; if (n) formats(n - 1); else strcpy(text, "a"), puts(text); }
static void runs_unseen(int n) { if (n) runs_unseen(n - 1); else unseen(); }
int callee_other(struct queue *q, struct queue *r) { q->size = 1, counts(r, 3); return 8 / q->size; } // never division
int callee_same(struct queue *q, struct queue *r) { q->size = 1, resets(r, 3); return 8 / q->size; } // maybe division
int callee_bytes(struct queue *q, void *p) { q->size = 1, clears(p, 3); return 8 / q->size; } // maybe division
int callee_local(struct queue *q) { int n; q->size = 1, clears(&n, 3); return 8 / q->size; } // never division
int callee_given(void) { int n = 1; clears(&n, 3); return 8 / n; } // maybe division
int callee_prints(struct queue *q) { q->size = 1, formats(3); return 8 / q->size; } // never division
int callee_unseen(struct queue *q) { q->size = 1, runs_unseen(3); return 8 / q->size; } // maybe division
int not_kept(void) { int n; clears(&n, 3), n = 1, unseen(); return 8 / n; } // never division

static int *kept;
static void keeps(int *p, int n) { if (n) keeps(p, n - 1); else kept = p; }
static int *gives(int *p, int n) { return n ? gives(p, n - 1) : p; }
static void through_kept(int n) { if (n) through_kept(n - 1); else *kept = 0; }
int is_kept(void) { int n; keeps(&n, 3), n = 1, through_kept(3); return 8 / n; } // maybe division
int is_returned(void) { int n = 1; *gives(&n, 3) = 0; return 8 / n; } // maybe division
int made_later(int *old) { int *p = malloc(4); if (!p) return 0; kept = p, *p = 1, *old = 0; return 8 / *p; } // never division
int read_later(int **old) { int *p = malloc(4); if (!p) return 0; keeps(p, 3), *p = 1, **old = 0; return 8 / *p; } // maybe division
/* ---- */
/* Types between which the program casts are not told apart. */
struct header { short kind, length; };
struct packet { int word; };
struct header *header_of(struct packet *p) { return (struct header *)(void *)p; }
long *as_number(char **p) { return (long *)p; }
int structs(struct packet *p, struct header *h) { p->word = 1, h->kind = 0; return 8 / p->word; } // maybe division
int scalars(char **p, long *n) { *n = 1, *p = 0; return 8 / *n; } // maybe division
/* ---- */
/* The library writes later what it has been lent. */
#include <stdio.h>
#include <time.h>
struct text { char *start; size_t length; };
FILE *opens(struct text *t) { return open_memstream(&t->start, &t->length); }
int lent(struct text *t) { t->length = 1, fflush(0); return 8 / t->length; } // maybe division
/* ---- */
#include <time.h>
int borrowed(time_t *a, time_t *b) {
  struct tm *t = gmtime(a);
  if (!t || !t->tm_sec) return 0;
  gmtime(b);
  return 8 / t->tm_sec; // maybe division
}
/* ---- */
/* Bytes are not written to a member that no untyped pointer can lead to. */
#include <stdlib.h>
#include <string.h>
struct sink { int step; char *out; };
struct wiped { long pad[3]; int step; char *out; };
static void put(char *out, int n) { if (n) put(out, n - 1); else *out = 0; }
struct sink *make_sink(void) { return calloc(1, sizeof(struct sink)); }
struct wiped *make_wiped(void) { struct wiped *w = calloc(1, sizeof *w); if (w) w->out = (char *)&w->step; return w; }
int sealed(struct sink *s) { s->step = 1, put(s->out, 3), *s->out = 0; return 8 / s->step; } // never division
int exposed(struct wiped *w) { w->step = 1, put(w->out, 3); return 8 / w->step; } // maybe division
/* ---- */
/* Another thread may write between any two accesses. */
#include <pthread.h>
struct job { int parts; };
static void *worker(void *p) { struct job *j = p; j->parts = 0; return (void *)(8L / (j->parts + 1)); } // maybe division
int main(void) {
  struct job j = {1};
  int own[1] = {1};
  pthread_t t;
  pthread_create(&t, 0, worker, &j);
  if (j.parts) own[0] += 8 / j.parts; // maybe division
  own[0] = 1;
  return 8 / own[0]; // never division
}
/* ---- */
/* A signal handler changes only the members that it writes. */
#include <signal.h>
static struct { int rows, step; } screen = {1, 1};
static void resized(int n) { screen.rows = 0; }
int main(int argc, char **argv) {
  signal(SIGINT, resized);
  screen.step = screen.rows = argc - 1;
  if (screen.step) argc = 8 / screen.step; // never division
  return screen.rows ? 8 / screen.rows : 0; // maybe division
}
/* ---- */
/* Structs whose members start at the same offsets have pointers to different types there. */
#include <stdlib.h>
struct any { char *data; int n; };
struct ints { int *data; int n; };
static void reset(void *v, ...) { struct any *a = v; a->data = 0; }
int main(void) { int x; struct ints v; v.data = &x; reset(&v);
  return *v.data; } // maybe null-dereference
/* ---- */
/* The address of a scalar is cast to that of a struct which starts with one, or of a union. */
struct node { struct node *next; int v; };
static struct node *head, one, *cursor;
static void unlink_after(int n, ...) { cursor->next = 0; }
int main(void) { cursor = (struct node *)&head; head = &one; unlink_after(0);
  return head->v; } // maybe null-dereference
/* ---- */
struct node { struct node *next; int v; };
struct list { int n; struct node *first; };
static struct node one;
static void unlink_after(struct node *prev, ...) { prev->next = 0; }
int f(struct list *l, struct node *prev, ...) { l->first = &one; unlink_after(prev);
  return l->first->v; } // maybe null-dereference
int main(void) { struct list l; return f(&l, (struct node *)&l.first); }
/* ---- */
struct v { int x, y; };
struct w { long id; int a, b; };
static void zero(struct v *p, ...) { p->y = 0; }
int f(struct w *w, struct v *p, ...) { w->b = 1; zero(p);
  return 8 / w->b; } // maybe division
int main(void) { struct w w; return f(&w, (struct v *)&w.a); }
/* ---- */
struct a { int n, cap; };
union value { int i; float f; };
static void reset(void *v) { union value *u = v; u->i = 0; }
static int share(struct a *c, ...) {
  return 8 / c->cap; } // maybe division
int main(void) { struct a g; g.cap = 1; reset((union value *)&g.cap); return share(&g); }
