/* Unseen code may hold or read a struct, and hand it back. */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
void keep(void *), show(const void *, int), note(struct t *, int);
void *give(struct t *t, void **out) { keep(t), show(t, 8), note(t, 1), *out = t; return t; }
unsigned use(struct t *t) { return 8 / t->n; } // never division
/* ---- */
/* Unseen code is given a member, or the bytes of the struct, to write. */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
void get(unsigned *);
void f(struct t *t) { get(&t->n); }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
void get(void *, size_t);
void f(struct t *t) { get(t, sizeof *t); }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
void f(struct t *t, void (*get)(void *)) { get(&t->n); }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
unsigned *f(struct t *t) { return &t->n; }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
void f(struct t *t, unsigned **out) { *out = &t->n; }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
struct request { unsigned *answer; };
void submit(struct request *);
void f(struct t *t) { struct request r = {&t->n}; submit(&r); }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
struct iovec { void *base; size_t length; };
long readv(int, const struct iovec *, int);
void f(struct t *t) { struct iovec v = {t, sizeof *t}; readv(0, &v, 1); }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
/* An object is carved out of zeros. */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
struct header { size_t size; };
static void *get(size_t n) { struct header *h = calloc(1, sizeof *h + n); return h ? h + 1 : 0; }
struct t *f(void) { return get(sizeof(struct t)); }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
static struct arena { size_t used; char data[99]; } *arena;
void start(void) { arena = calloc(1, sizeof *arena); }
struct t *f(void) { return (void *)(arena->data + arena->used); }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
struct block { char data[99]; long used; };
struct t *f(void) { struct block *b = calloc(1, sizeof *b); void *p = b->data; return p; }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
static long pool[99];
void *next = pool;
struct t *f(void) { return next; }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
/* A pointer is stored as one type and loaded as another. */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
static void into(void **slot) { *slot = calloc(1, 8); }
struct t *f(void) { struct t *t; into((void **)&t); return t; }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
static void into(void *slot) { void *p = calloc(1, 8); memcpy(slot, &p, sizeof p); }
struct t *f(void) { struct t *t; into(&t); return t; }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
static void wipe(void **slot) { memset(*slot, 0, 8); }
void f(struct t *t) { struct t *all[1] = {t}; wipe((void **)all); }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
static void set(void *slot) { *(int *)*(void **)slot = 0; }
int main(void) { struct t *t = make(); unsigned *p = &t->n; set(&p); }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
static union { unsigned *number; void *any; } u;
int main(void) { u.any = &make()->n; *u.number = 0; }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
#include <string.h>
struct t { int id; unsigned n; };
struct t *make(void) { struct t *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
static union { struct t *t; void *any; } u;
struct t *f(void) { u.any = calloc(1, 8); return u.t; }
unsigned use(struct t *t) { return 8 / t->n; } // maybe division
/* ---- */
/* It is made as the struct that it starts with. */
#include <stdlib.h>
struct base { int kind; struct base *next; };
struct derived { struct base base; unsigned n; };
static struct base *all;
void add(size_t size) { struct base *b = calloc(1, size); if (b) b->next = all, all = b; }
struct derived *make(void) { struct derived *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
int use(void) { return 8 / ((struct derived *)all)->n; } // maybe division
/* ---- */
/* The library makes a struct that only the host's headers define. */
struct addrinfo { int flags, family, type, protocol; unsigned length; void *address; char *name; struct addrinfo *next; };
int getaddrinfo(const char *, const char *, const struct addrinfo *, struct addrinfo **);
int main(void) {
  struct addrinfo *found;
  return getaddrinfo("a", 0, 0, &found) ? 0 : 8 / found->protocol; // maybe division
}
/* ---- */
/* The rest of a struct is cleared. */
#include <stdlib.h>
#include <string.h>
struct v { int keep; int x; int z; };
struct v *make(void) { struct v *t = malloc(sizeof *t); if (t) t->z = 8; return t; }
void clear(struct v *t) { memset(&t->x, 0, sizeof *t - 4); }
int use(struct v *t) { return 8 / t->z; } // maybe division
/* ---- */
/* A signal comes between two stores. */
#include <stdlib.h>
#include <signal.h>
static int *items, room;
static void on(int s) { if (room)
  items[0] = 1; } // maybe null-dereference zero
int main(void) { static int a[4]; signal(SIGINT, on); room = 1; items = a; }
/* ---- */
/* The member is an array, and is written through a pointer to its elements. */
#include <stdlib.h>
struct s { int v[4], n; };
static void clear(int *p, ...) { p[0] = 0; }
int main(void) { struct s *s = malloc(sizeof *s); if (!s) return 0; s->v[0] = 1; clear(s->v);
  return 8 / s->v[0]; } // maybe division
/* ---- */
struct s { int n; struct { int lo, hi; } r; int m[2][2]; };
static void clear(int (*row)[2], ...) { (*row)[1] = 0; }
int main(void) { struct s g; g.m[1][1] = 1; clear(g.m + 1);
  return 8 / g.m[1][1]; } // maybe division
/* ---- */
/* A member's address is stored as one type and loaded as another. */
#include <stdlib.h>
struct cfg { int id, count; };
static struct cfg *cfg;
static void lookup(void **out) { *out = &cfg->count; }
static int share(struct cfg *c, ...) {
  return 8 / c->count; } // maybe division
int main(void) { cfg = malloc(sizeof *cfg); if (!cfg) return 0; cfg->count = 1; int *p; lookup((void **)&p); *p = 0; return share(cfg); }
/* ---- */
#include <stdint.h>
struct s { int a, n; };
struct cell { union { long l; int *p; } u; };
static int share(struct s *c, ...) {
  return 8 / c->n; } // maybe division
int main(int argc, char **argv) { struct s g; struct cell c; g.n = 1; c.u.l = (long)&g.n; *c.u.p = 0; return share(&g); }
/* ---- */
struct s { int a, n; };
struct one { int *p; int k; };
struct two { void *q; int j; };
static int share(struct s *c, ...) {
  return 8 / c->n; } // maybe division
static void zero(struct two *t) { *(int *)t->q = 0; }
int main(int argc, char **argv) { struct s g; struct one c; g.n = 1; c.p = &g.n; zero((struct two *)&c); return share(&g); }
/* ---- */
/* A pointer to the struct is loaded or stored as a pointer to void. */
#include <stdlib.h>
struct v { int id, y; };
struct any { void *p; int n; };
struct typed { struct v *p; int n; };
static int share(struct v *c, ...) {
  return 8 / c->y; } // maybe division
static void grow(void *a) { struct any *v = a; v->p = calloc(1, 8); }
int main(void) { struct v g; g.y = 1; share(&g); struct typed t[1]; grow(t); return t->p ? share(t->p) : 0; }
/* ---- */
#include <stdlib.h>
#include <string.h>
struct v { int id, y; };
struct any { void *p; int n; };
struct typed { struct v *p; int n; };
static int share(struct v *c, ...) {
  return 8 / c->y; } // maybe division
static void wipe(struct any *v) { memset(v->p, 0, 8); }
int main(void) { struct v g; g.y = 1; struct typed t; t.p = &g; wipe((struct any *)&t); return share(&g); }
/* ---- */
#include <stdlib.h>
#include <string.h>
struct v { int id, y; };
static int share(struct v *c, ...) {
  return 8 / c->y; } // maybe division
static void wipe_all(void *list, int n) { void **each = list; while (n--) memset(each[n], 0, 8); }
int main(void) { struct v g; g.y = 1; struct v *all[1]; all[0] = &g; wipe_all(all, 1); return share(&g); }
/* ---- */
#include <stdlib.h>
struct v { int id, y; };
struct owner { long id; struct v *all; };
static int share(struct v *c, ...) {
  return 8 / c->y; } // maybe division
static void grab(void *slot, size_t n) { *(void **)slot = calloc(1, n); }
int main(void) { struct v g; struct owner o[1]; g.y = 1; share(&g); void *at = &o->all; grab(at, 8); return o->all ? share(o->all) : 0; }
/* ---- */
#include <stdlib.h>
#include <string.h>
struct v { int id, y; };
struct vec { void *data; };
static int share(struct v *c, ...) {
  return 8 / c->y; } // maybe division
static void push(struct vec *v, const void *e, size_t n) { memcpy(v->data, e, n); }
int main(void) { struct v g; g.y = 1; share(&g); struct vec v; v.data = malloc(8); if (!v.data) return 0; void *z = calloc(1, 8); if (!z) return 0;
  push(&v, &z, 8); return share(*(struct v **)v.data); }
/* ---- */
/* The way back from a member to its struct names no member. */
#include <stddef.h>
#include <stdlib.h>
#define container_of(p, t, m) ((t *)((void *)(p) - offsetof(t, m)))
struct link { struct link *next; };
struct item { long id; int refs; struct link link; };
static void drop(int *n) { --*n; }
static void release(struct link *l) { drop(&container_of(l, struct item, link)->refs); }
static int share(struct item *c, ...) {
  return 8 / c->refs; } // maybe division
int main(void) { struct item *i = malloc(sizeof *i); if (!i) return 0; i->refs = 1; release(&i->link); return share(i); }
/* ---- */
#include <stddef.h>
#include <stdlib.h>
#define container_of(p, t, m) ((t *)((char *)(p) - offsetof(t, m)))
struct item { long id; int refs; char name[8]; };
static void drop(int *n) { --*n; }
static void release(char *l) { drop(&container_of(l, struct item, name)->refs); }
static int share(struct item *c, ...) {
  return 8 / c->refs; } // maybe division
int main(void) { struct item *i = malloc(sizeof *i); if (!i) return 0; i->refs = 1; release(i->name); return share(i); }
/* ---- */
/* The address of one member is used for those after it. */
#include <stdlib.h>
#include <string.h>
struct box { int id, lo, hi; };
static void wipe(void *p, size_t n) { memset(p, 0, n); }
static int share(struct box *c, ...) {
  return 8 / c->hi; } // maybe division
int main(void) { struct box g; g.hi = 1; wipe(&g.lo, 2 * sizeof(int)); return share(&g); }
/* ---- */
#include <string.h>
struct box { int id; char start[0]; int lo, hi; };
static int share(struct box *c, ...) {
  return 8 / c->hi; } // maybe division
int main(void) { struct box g; g.hi = 1; memset(g.start, 0, 8); return share(&g); }
/* ---- */
struct v { int id, x, y; };
static void zero(int *p, int n) { for (int i = 0; i < n; i++) p[i] = 0; }
static int share(struct v *c, ...) {
  return 8 / c->y; } // maybe division
int main(void) { struct v g; g.y = 1; zero(&g.x, 2); return share(&g); }
/* ---- */
#include <string.h>
struct v { int id; char name[4]; int y; };
static int share(struct v *c, ...) {
  return 8 / c->y; } // maybe division
int main(void) { struct v g; g.y = 1; memset(g.name, 0, 8); return share(&g); }
/* ---- */
#include <string.h>
struct s { int id; struct { int a; } first; int n; };
static int share(struct s *c, ...) {
  return 8 / c->n; } // maybe division
int main(int argc, char **argv) { struct s g; g.n = 1; memset((char *)&g.first + 4, 0, 4); return share(&g); }
/* ---- */
struct v { int id, x, y; };
static void zero(int *p) { *p = 0; }
static int share(struct v *c, ...) {
  return 8 / c->y; } // never division
int main(void) { struct v g; g.y = 1; zero(&g.x); return share(&g); }
/* ---- */
/* The bytes are written as another struct. */
#include <stdlib.h>
struct a { int n, cap; };
struct b { int len, size; };
static void reset(void *v) { struct b *q = v; q->size = 0; }
static int share(struct a *c, ...) {
  return 8 / c->cap; } // maybe division
int main(void) { struct a g; g.cap = 1; reset(&g); return share(&g); }
/* ---- */
struct base { int kind, n; };
struct big { int kind, n; long more; };
struct both { struct base b; struct big g; };
static void zero(void *p, ...) { struct base *b = p; b->n = 0; }
static int share(struct big *c, ...) {
  return 8 / c->n; } // maybe division
int main(void) { struct both o; o.g.n = 1; zero(&o.g); return share(&o.g); }
/* ---- */
/* The zeros come through posix_memalign, realloc or a callback. */
#include <stdlib.h>
#include <string.h>
struct hdr { int id, count; };
static int share(struct hdr *c, ...) {
  return 8 / c->count; } // maybe division
int main(void) { struct hdr g; g.count = 1; share(&g); void *p; if (posix_memalign(&p, 64, 64)) return 0; memset(p, 0, 64); return share(p); }
/* ---- */
#include <stdlib.h>
struct v { int id, y; };
static int share(struct v *c, ...) {
  return 8 / c->y; } // maybe division
int main(void) { struct v g; g.y = 1; share(&g); void *p = calloc(1, 8); if (!p) return 0; struct v *q = realloc(p, 16); return q ? share(q) : 0; }
/* ---- */
#include <stdlib.h>
#include <pthread.h>
struct v { int id, y; };
static int cmp(const void *a, const void *b) { const struct v *x = a;
  return 8 / x->y; } // maybe division
int main(void) { struct v g; g.y = 1; cmp(&g, &g); void *p = calloc(2, 8); if (p) qsort(p, 2, 8, cmp); }
/* ---- */
/* The offset of a link is a variable. */
#include <stddef.h>
struct link { struct link *next; };
struct item { long id; int refs; struct link link; };
static void *owner(struct link *l, size_t at) { return (char *)l - at; }
static void drop(int *n) { --*n; }
static int share(struct item *c, ...) {
  return 8 / c->refs; } // maybe division
int main(void) { struct item i; i.refs = 1; drop(&((struct item *)owner(&i.link, offsetof(struct item, link)))->refs); return share(&i); }
/* ---- */
/* A count, a cursor, a wider store or a copy goes past a member's end. */
#include <stdio.h>
struct s { int id, a, n; };
static int share(struct s *c, ...) {
  return 8 / c->n; } // maybe division
int main(void) { struct s g; g.n = 1; fread(&g.a, 4, 2, fopen("/dev/zero", "r")); return share(&g); }
/* ---- */
struct s { int id, a, n; };
static int share(struct s *c, ...) {
  return 8 / c->n; } // maybe division
static void zero(char *p, int n) { while (n--) *p++ = 0; }
int main(void) { struct s g; g.n = 1; zero((char *)&g.a, 8); return share(&g); }
/* ---- */
struct s { long id; int a, n; };
static int share(struct s *c, ...) {
  return 8 / c->n; } // maybe division
static void zero(long long *p) { *p = 0; }
int main(void) { struct s g; g.n = 1; zero((long long *)&g.a); return share(&g); }
/* ---- */
struct s { long id; int a, n; };
struct two { int x, y; };
static int share(struct s *c, ...) {
  return 8 / c->n; } // maybe division
int main(void) { struct s g; struct two z = {0}; g.n = 1; *(struct two *)&g.a = z; return share(&g); }
