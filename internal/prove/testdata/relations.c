/* Invariants of the members of a private struct. */
#include <stdlib.h>
#include <string.h>
struct list { int *items; int used, room, step; };
struct list *make(void) { return calloc(1, sizeof(struct list)); }
void clear(struct list *l) { free(l->items); memset(l, 0, sizeof *l); }
void destroy(struct list *l) { free(l->items); l->items = 0; free(l); }
void copy(struct list *to, struct list *from) { *to = *from; }
void push(struct list *l, int v) {
  if (!l) return;
  if (l->used >= l->room) {
    if (l->room > 1000) abort();
    l->room = l->room ? 2 * l->room : 4;
    l->items = realloc(l->items, l->room * sizeof *l->items);
    if (!l->items) abort();
  }
  l->items[l->used++] = v; // never null-dereference zero
}
int last(struct list *l) { return l && l->used > 0 && l->room ? l->items[l->used - 1] : 0; } // never null-dereference zero
int first(struct list *l) { return l ? l->items[0] : 0; } // maybe null-dereference zero
int spare(struct list *l) { return 8 / (l->room - l->used + 1); } // maybe signed-overflow
int ordered(struct list *l) { if (l->used <= l->room) return 0;
  return 1; } // never runs
void set_step(struct list *l) { l->step = 2; }
int stepped(struct list *l) { return 8 / l->step; } // maybe division
/* ---- */
/* With no zeros to start from, a member can be other than zero. */
#include <stdlib.h>
struct table { unsigned buckets; };
struct table *make(unsigned n) { struct table *t = malloc(sizeof *t); if (t) t->buckets = n ? n : 8; return t; }
unsigned slot(struct table *t, unsigned hash) { return hash % t->buckets; } // never division
/* ---- */
/* Each of these is spoiled in one way. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <setjmp.h>
#define TABLE(name, pad) \
  struct name { char name[pad]; unsigned n; }; \
  struct name *make_##name(void) { struct name *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
TABLE(kept, 4) TABLE(by_address, 8) TABLE(by_read, 12) TABLE(by_memset, 16) TABLE(by_void, 20) TABLE(by_overlay, 24)
TABLE(by_callback, 28) TABLE(by_jump, 32) TABLE(by_static, 36) TABLE(by_local, 40) TABLE(by_wrapper, 44) TABLE(by_alias, 48)
TABLE(by_table, 52) TABLE(by_copy, 56) TABLE(by_loop, 60)
static void set(unsigned *p) { *p = 0; }
static void wipe(void *p, int n) { for (char *c = p; n--;) *c++ = 0; }
static void *zeroed(size_t n) { return calloc(1, n); }
static void *cookie;
static struct by_static one;
void unseen(void);
jmp_buf back;
void a(struct kept *t) { t->n = 0, t->kept[1] = 0, t->n = 1; }
void b(struct by_address *t) { set(&t->n); }
void c(struct by_read *t) { read(0, t, sizeof *t); }
void d(struct by_memset *t) { memset(t, 0, sizeof *t); }
void e(struct by_void *t) { cookie = t; }
void e2(void) { wipe(cookie, 24); }
struct by_overlay *f(char *bytes) { struct by_overlay *t = (void *)bytes; return t; }
void g(struct by_callback *t) { t->n = 0, unseen(), t->n = 1; }
void h(struct by_jump *t, int c) { t->n = 0; if (c) longjmp(back, 1); t->n = 1; }
struct by_static *i(void) { return &one; }
unsigned use_local(struct by_local *);
unsigned j(void) { struct by_local t = {"a"}; return use_local(&t); }
struct by_wrapper *k(void) { struct by_wrapper *t = zeroed(sizeof *t); return t; }
void l(struct by_alias *t, struct by_alias *u) { t->n = 0, u->n = 1; }
struct by_table *m(void) { static struct by_table all[3] = {{"", 1}, {"", 1}}; return all + 2; }
void n(struct by_copy *t, struct by_copy *u) { t->n = 0, *u = *t, t->n = 1; }
void o(struct by_loop *t, int n) { while (n--) t++->n = 0; t->n = 1; }
unsigned use_kept(struct kept *t) { return 8 / t->n; } // never division
unsigned use_address(struct by_address *t) { return 8 / t->n; } // maybe division
unsigned use_read(struct by_read *t) { return 8 / t->n; } // maybe division
unsigned use_memset(struct by_memset *t) { return 8 / t->n; } // maybe division
unsigned use_void(struct by_void *t) { return 8 / t->n; } // maybe division
unsigned use_overlay(struct by_overlay *t) { return 8 / t->n; } // maybe division
unsigned use_callback(struct by_callback *t) { return 8 / t->n; } // maybe division
unsigned use_jump(struct by_jump *t) { return 8 / t->n; } // maybe division
unsigned use_static(struct by_static *t) { return 8 / t->n; } // maybe division
unsigned use_local(struct by_local *t) { return 8 / t->n; } // maybe division
unsigned use_wrapper(struct by_wrapper *t) { return 8 / t->n; } // maybe division
unsigned use_alias(struct by_alias *t) { return 8 / t->n; } // maybe division
unsigned use_table(struct by_table *t) { return 8 / t->n; } // maybe division
unsigned use_copy(struct by_copy *t) { return 8 / t->n; } // maybe division
unsigned use_loop(struct by_loop *t) { return 8 / t->n; } // maybe division
unsigned while_broken(struct kept *t, struct kept *u) { t->n = 0; unsigned n = u->n; t->n = 1; return 8 / n; } // maybe division
/* ---- */
/* An allocator's result may be returned with no variable of its type. */
#include <stdlib.h>
struct table { unsigned n; };
struct table *make(void) { struct table *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
struct table *empty(void) { return calloc(1, sizeof(struct table)); }
unsigned use(struct table *t) { return 8 / t->n; } // maybe division
/* ---- */
#include <stdlib.h>
struct table { unsigned n; };
struct table *make(void) { struct table *t = malloc(sizeof *t); if (t) t->n = 8; return t; }
struct table *view(char *bytes) { return (struct table *)bytes; }
unsigned use(struct table *t) { return 8 / t->n; } // maybe division
/* ---- */
/* A struct that the program does not make is its callers'. */
struct table { unsigned n; };
void set(struct table *t) { t->n = 8; }
unsigned use(struct table *t) { return 8 / t->n; } // maybe division
/* ---- */
/* Static variables are related too. */
#include <stdlib.h>
static char *names, *spoiled;
static int count, others;
void add(void) { char *p = realloc(names, 64); if (p && count < 64) names = p, count++; }
void add_other(void) { spoiled = realloc(spoiled, 64), others = 1; }
int newest(void) { return count ? names[0] : 0; } // never null-dereference
int newest_other(void) { return others ? spoiled[0] : 0; } // maybe null-dereference
/* ---- */
/* A tag says which pointer is set. */
#include <stdlib.h>
struct type { int kind; struct type *base; };
struct type *plain(void) { struct type *t = calloc(1, sizeof *t); if (t) t->kind = 1; return t; }
struct type *array(struct type *of) { struct type *t = calloc(1, sizeof *t); if (t && of) t->kind = 2, t->base = of; return t; }
int element(struct type *t) { return t && t->kind == 2 ? t->base->kind : 0; } // never null-dereference zero
int of_plain(struct type *t) { return t && t->kind == 1 ? t->base->kind : 0; } // maybe null-dereference zero
