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
