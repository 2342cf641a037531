/* Calls through pointers, and the callers of callbacks. */
#include <stdlib.h>
#include <string.h>
int input(void) { return rand(); }
struct ops { int (*size)(void), (*other)(void); void (*put)(char *, int); };
static int four(void) { return 4; }
static int eight(void) { return 8; }
static int none(void) { return 0; }
static void put(char *to, int n) { memset(to, 0, 8 / n); } // never division
static int compare(const void *a, const void *b) { return 8 / *(const char *)a; } // maybe division
static int both(int n) { return 8 / n; } // maybe division
static struct ops first = {four, none, put}, second;
static int (*const table[])(void) = {four, eight};
static int (*hook)(int);
static int sized(struct ops *o) { return 8 / o->size(); } // never division
static int otherwise(struct ops *o) { return 8 / o->other(); } // maybe division
static int listed(int i) { return 8 / table[i & 1](); } // never division
static void send(struct ops *o, char *p, int n, int depth) { if (depth) send(o, p, n, depth - 1); else if (n) o->put(p, n); }
int main(void) {
  char text[8] = "\1\1";
  second.size = eight, second.other = four, second.put = put, hook = both;
  struct ops *o = input() ? &first : &second;
  send(o, text, 1, 2);
  compare("\1", "");
  qsort(text, 8, 1, compare);
  return sized(o) + otherwise(o) + listed(input()) + both(1) + hook(input());
}
/* ---- */
/* In a library, a member may hold the caller's function. */
struct ops { int (*size)(void); };
static int four(void) { return 4; }
void init(struct ops *o) { o->size = four; }
int sized(struct ops *o) { return 8 / o->size(); } // maybe division
/* ---- */
/* A pointer to a function is copied as bytes. */
#include <string.h>
struct ops { int (*size)(void); };
static int four(void) { return 4; }
static int none(void) { return 0; }
static int sized(struct ops *o, int n) { return n ? sized(o, n - 1) : 8 / o->size(); } // maybe division
int main(void) {
  struct ops o = {four};
  int (*other)(void) = none;
  memcpy(&o.size, &other, sizeof other);
  return sized(&o, 2);
}
/* ---- */
#include <string.h>
struct ops { int (*size)(void); };
static int four(void) { return 4; }
static int none(void) { return 0; }
static int sized(struct ops *o, int n) { return n ? sized(o, n - 1) : 8 / o->size(); } // maybe division
int main(void) {
  struct ops o = {four};
  int (*other)(void) = none;
  memcpy(&o, &other, sizeof other);
  return sized(&o, 2);
}
/* ---- */
/* A handler is given to the library in a struct. */
#include <signal.h>
static void handle(int n) { n = 8 / (n - SIGINT); } // maybe division
static void (*own)(int) = handle;
int main(void) {
  struct sigaction action = {.sa_handler = handle};
  own(0);
  return sigaction(SIGINT, &action, 0);
}
/* ---- */
/* A hidden function is no part of a library's interface. */
__attribute__((visibility("hidden"))) int inner(int n) { return 8 / n; } // never division
int shown(int n) { return 8 / n; } // maybe division
int api(void) { return inner(2) + shown(2); }
/* ---- */
struct command { const char *name; int (*run)(int); };
struct sink { const char *name; int (*write)(int, int, int); };
static int zero(int n) { return 0; }
static int one(int a, int b, int c) { return 1; }
static int none(int a, int b, int c) { return 0; }
struct command commands[] = {{"zero", zero}};
struct other { const char *name; int (*write)(int, int, int, int); };
struct other others[] = {{"none", (int (*)(int, int, int, int))none}};
static int ask(struct sink *s, ...) { return 8 / s->write(1, 2, 3); } // maybe division
int main(int argc, char **argv) {
  struct sink s = {"one", one};
  return ask(argc ? &s : (void *)others) + commands[0].run(1);
}
/* ---- */
struct command { const char *name; int (*run)(int); };
struct sink { const char *name; int (*write)(int, int, int); };
static int zero(int n) { return 0; }
static int one(int a, int b, int c) { return 1; }
struct command commands[] = {{"zero", zero}};
static int ask(struct sink *s, ...) { return 8 / s->write(1, 2, 3); } // never division
int main(void) {
  struct sink s = {"one", one};
  return ask(&s) + commands[0].run(1);
}
/* ---- */
/* A table of functions is copied into a struct. */
#include <string.h>
static int step = 1;
typedef void (*op)(void);
static void reset(void) { step = 0; }
static const op defaults[2] = {reset, reset};
struct vm { int k; op ops[2]; };
static void run(struct vm *v, int i) { step = 1; v->ops[i]();
  v->k = 8 / step; } // maybe division
int main(int argc, char **argv) { struct vm v; memcpy(v.ops, defaults, sizeof defaults); run(&v, argc & 1); }
/* ---- */
#include <string.h>
static int step = 1;
static void reset(void) { step = 0; }
struct src { void (*f)(void); void (*g)(void); };
static void copy(void *a, const void *b, int n) { memcpy(a, b, n); }
static void (*const slots[2])(void) = {reset, reset};
int main(void) { struct src c; copy(&c, slots, sizeof c); step = 1; c.g();
  return 8 / step; } // maybe division
/* ---- */
/* A function is called through a pointer of another type. */
static int step = 1;
static long reset(void) { return step = 0; }
static int keep(void) { return 0; }
static int (*hook)(void) = keep;
int main(int argc, char **argv) {
  if (argc > 1) hook = (int (*)(void))reset;
  step = 1;
  int status = hook();
  return status + 8 / step; // maybe division
}
/* ---- */
/* The pointer leads to a constant table, or to a new object. */
struct ops { int (*size)(void); };
static int one(void) { return 1; }
static int none(void) { return 0; }
static const struct ops defaults = {one};
int main(int argc, char **argv) { struct ops own; own.size = none; const struct ops *o = argc > 1 ? &defaults : &own;
  return 8 / o->size(); } // maybe division
/* ---- */
#include <stdlib.h>
struct ops { int (*size)(void); };
static int one(void) { return 1; }
static int none(void) { return 0; }
static const struct ops defaults = {one};
static struct ops *make(void) { struct ops *o = malloc(sizeof *o); if (!o) abort(); o->size = none; return o; }
int main(int argc, char **argv) { const struct ops *o = &defaults; if (argc < 2) o = make();
  return 8 / o->size(); } // maybe division
/* ---- */
/* A function with no return statement fits a call that takes a result. */
#include <stdlib.h>
struct ops { int (*fail)(int); };
static int fatal(int code) {
  exit(8 / code); } // maybe division
static struct ops ops;
static int run(struct ops *o, int n) { if (n > 1) o->fail(1); return o->fail(0); }
int main(int argc, char **argv) { ops.fail = fatal; return run(&ops, argc); }
/* ---- */
#include <setjmp.h>
static jmp_buf out; static int depth;
struct ops { int (*fail)(int); };
static int bail(int code) { depth = 0; longjmp(out, 1); }
static int ignore(int code) { return code; }
static struct ops ops;
static int guarded(struct ops *o) { if (setjmp(out)) return 1; return o->fail(0); }
int main(int argc, char **argv) { ops.fail = argc > 1 ? ignore : bail; depth = 1; guarded(&ops);
  return 8 / depth; } // maybe division
/* ---- */
/* The library gets a handler that was stored through the address of a member. */
#include <signal.h>
static void on_signal(int sig) {
  volatile int x = 8 / (sig - SIGUSR1); } // maybe division
static void (*hook)(int) = on_signal;
static void put(void (**slot)(int), void (*f)(int)) { *slot = f; }
int main(void) { struct sigaction sa = {0}; put(&sa.sa_handler, on_signal); sigaction(SIGUSR1, &sa, 0); hook(1); raise(SIGUSR1); }
/* ---- */
/* A function is stored as a pointer to void, or in an array that is cast to the struct. */
#include <stddef.h>
struct ops { long id; int (*size)(void); };
static int one(void) { return 1; }
static int none(void) { return 0; }
static void bind(void *base, size_t at, void *f) { *(void **)(base + at) = f; }
static int use(struct ops *o, ...) {
  return 8 / o->size(); } // maybe division
int main(void) { struct ops a; a.size = one; bind(&a, offsetof(struct ops, size), none); return use(&a); }
/* ---- */
#include <stdlib.h>
struct ops { int (*size)(void); };
static int one(void) { return 1; }
static int none(void) { return 0; }
union slot { void *raw; struct ops ops; };
static int use(struct ops *o, ...) {
  return 8 / o->size(); } // maybe division
int main(void) { struct ops a; a.size = one; use(&a); union slot u; u.raw = none; return use(&u.ops); }
/* ---- */
struct ops { int (*size)(void); };
static int one(void) { return 1; }
static int none(void) { return 0; }
static int (*table[])(void) = {none};
static int use(struct ops *o, ...) {
  return 8 / o->size(); } // maybe division
int main(void) { struct ops a; a.size = one; use(&a); return use((struct ops *)table); }
/* ---- */
/* A function is stored through a cast struct, or copied as bytes to the library's. */
struct ops { int (*size)(void); };
struct raw { void *slot; };
static int one(void) { return 1; }
static int none(void) { return 0; }
static int use(struct ops *o, ...) {
  return 8 / o->size(); } // maybe division
int main(void) { struct ops a; a.size = one; ((struct raw *)&a)->slot = none; return use(&a); }
/* ---- */
#include <signal.h>
#include <string.h>
static void on_signal(int sig) {
  volatile int x = 8 / (sig - SIGUSR1); } // maybe division
static void (*hook)(int) = on_signal;
int main(void) { struct sigaction sa = {0}; memcpy(&sa.sa_handler, &hook, sizeof hook); sigaction(SIGUSR1, &sa, 0); hook(1); raise(SIGUSR1); }
/* ---- */
/* To give out a function's identity stores it nowhere. */
struct ops { long id; int (*size)(void); };
static int one(void) { return 1; }
static int none(void) { return 0; }
static const void *identity(int (*f)(void)) { return (const void *)f; }
static void put(void **slot, void *p, ...) { *slot = p; }
static int use(struct ops *o, ...) {
  return 8 / o->size(); } // never division
int main(int argc, char **argv) { struct ops a; void *p; a.size = one; put(&p, *argv); return identity(none) == p ? 0 : use(&a); }
