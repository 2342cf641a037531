/* What functions that are not followed write and return. Variable arguments keep a proof out. */
#include <stdlib.h>
int input(void);
void use(int), use_both(int *, int);

static void always(int *out, int n) { if (n) always(out, n - 1); else *out = 1; }
static void sometimes(int *out, int n) { if (n > 1) sometimes(out, n - 1); else if (n) *out = 1; }
static void optional(int *out, ...) { if (out) *out = 1; }
static void half(int *out, ...) { *(short *)out = 1; }
static void moves_on(int *out, ...) { out++; *out = 1; }
static void with_junk(int *out, ...) { int junk; *out = junk; }
static int on_success(int *out, ...) { if (input()) return -1; *out = 1; return 0; }

void outputs(void) {
  int a, b, c, d, e[2], f, g, h;
  always(&a, input()), sometimes(&b, input()), optional(&c), half(&d), moves_on(e), with_junk(&f);
  use(a); // never uninitialised assigned
  use(b); // maybe uninitialised assigned
  use(c); // never uninitialised assigned
  use(d); // maybe uninitialised assigned
  use(e[0]); // maybe uninitialised assigned
  use(f); // maybe uninitialised assigned
  if (on_success(&g) == 0)
    use(g); // never uninitialised assigned
  else
    use(g); // maybe uninitialised assigned
  use_both(&h, a); // maybe uninitialised assigned // never uninitialised assigned values
}

static void die(const char *format, ...) { exit(1); }
static void *checked(size_t n, ...) { void *p = malloc(n); if (!p) die("no memory"); return p; }
static void *unchecked(size_t n, ...) { return malloc(n); }
static int digit(int n, ...) { return n < 0 || n > 9 ? -1 : n; }
static int positive(int n) { return n > 100 ? positive(n / 2) : n < 1 ? 1 : n; }
static int decreasing(int n) { return n > 100 ? decreasing(n / 2) - 1 : n < 1 ? 1 : n; }

int results(void) {
  int table[10] = {0}, d = digit(input());
  *(int *)checked(4) = 1; // never null-dereference
  *(int *)unchecked(4) = 1; // maybe null-dereference
  if (d != -1) table[d] = 1; // never out-of-bounds
  table[d] = 1; // maybe out-of-bounds
  use(8 / positive(input())); // never division
  return 8 / decreasing(input()); // maybe division
}
/* ---- */
/* A store that puts back what it read, or that a copy undoes, assigns nothing. */
#include <string.h>
void use(int);
struct flags { unsigned a : 1, b : 1; };
struct pair { int a, b; };
static void set_flag(struct flags *out, ...) { out->a = 1; }
static void adds(int *out, ...) { *out += 1; }
static void sets_then_adds(int *out, ...) { *out = 1; *out += 1; }
static void both(struct pair *out, ...) { out->a = 1, out->b = 1; }
static void assign(struct pair *to, struct pair *from) { *to = *from; }
static void by_callee(struct pair *out, ...) { struct pair half; half.a = 1, both(out); assign(out, &half); }
static void by_library(struct pair *out, ...) { struct pair half; half.a = 1, both(out); memcpy(out, &half, sizeof half); }
void undone(void) {
  struct flags f;
  int a, b;
  set_flag(&f);
  use(f.b); // maybe uninitialised assigned
  adds(&a), sets_then_adds(&b);
  use(a); // maybe uninitialised assigned
  use(b); // never uninitialised assigned
}
void copied_over(void) {
  struct pair p, q, r;
  both(&p);
  use(p.b); // never uninitialised assigned
  by_callee(&q);
  use(q.b); // maybe uninitialised assigned
  by_library(&r);
  use(r.b); // maybe uninitialised assigned
}
/* ---- */
/* What replaces a weak function may return. */
#include <stdlib.h>
__attribute__((weak)) void fatal(void) { exit(1); }
static void report(int n, ...) { fatal(); }
static void fail(int n, ...) { report(n); }
int after_weak(int n) {
  if (!n) fail(1);
  return 8 / n; // maybe division
}
/* ---- */
/* Static variables, and the parameters of functions whose callers are all known. */
int input(void);
void unseen(void), give(int *);
static int mode = 'a', step = 1, shrinking = 1, escaping = 1, patched = 1, level;
int exported = 1;
static struct { int other, capacity; } pool = {0, 8}, cleared = {0, 8};

void configure(int c, int n) {
  switch (c) { case 'a': case 'b': mode = c; }
  if (n > 0) step = exported = escaping = pool.capacity = n;
  if (level < 3) level++;
  pool.other = shrinking = n;
  give(&escaping);
  *(char *)&patched = 0;
  cleared = (__typeof__(cleared)){n, n};
}
int statics(int n) {
  int table[4] = {0};
  if (mode != 'a' && mode != 'b')
    unseen(); // never runs
  if (mode != 'a')
    unseen(); // maybe runs
  n /= step; // never division
  n /= pool.capacity; // never division
  n /= shrinking; // maybe division
  n /= exported; // maybe division
  n /= escaping; // maybe division
  n /= patched; // maybe division
  n /= cleared.capacity; // maybe division
  n += table[level]; // never out-of-bounds
  return table[level + 1]; // maybe out-of-bounds
}
static int recursive(int n, int by) { return n ? recursive(n - 1, by) : 8 / by; } // never division
static int counts_down(int n, int by) { return n ? counts_down(n - 1, by - 1) : 8 / by; } // maybe division
int contexts(int n) { return recursive(n, 2) + counts_down(n, 9); }
/* ---- */
/* Unseen code cannot get to a static function that only main calls. */
void unseen(void);
static int set_by_main, set_by_anyone;
static void set(int n) { set_by_main = n; }
void reset(void) { set_by_anyone = 0; }
int main(int argc, char **argv) {
  set(1), set_by_anyone = 1;
  unseen();
  int n = 8 / set_by_main; // never division
  n += 8 / set_by_anyone; // maybe division
  set(argc - 1);
  return n / set_by_main; // maybe division
}
/* ---- */
/* A variable in a section is also written through the section's bounds. */
static int entry __attribute__((section("table"))) = 1;
extern int __start_table[];
int main(void) {
  __start_table[0] = 0;
  int n = 8 / entry; // maybe division
  entry = 1;
  __start_table[0] = 0;
  return n / entry; // maybe division
}
/* ---- */
static int entry __attribute__((section("table"))) = 1;
extern int __stop_table[];
int main(void) {
  __stop_table[-1] = 0;
  return 8 / entry; // maybe division
}
/* ---- */
/* The bounds of one variable, below a call. */
#include <stdio.h>
#include <string.h>
struct stream { char *next; size_t left; void (*refill)(struct stream *); void *kept; };
static void take(struct stream *s, char *to, size_t n) {
  while (n) {
    s->refill(s);
    size_t m = n <= s->left ? n : s->left;
    memcpy(to, s->next, m);
    to += m, n -= m;
  }
}
static void keep(struct stream *s, void *p) { s->kept = p; s->refill(s); }
static void put(const void *p, size_t n) { fwrite(p, 1, n, stdout); }
static void through(void (*f)(const void *, size_t), const void *p, size_t n) { f(p, n); }
void confined(struct stream *s) {
  int a, b, c, d = 0, e = 0, f = 0;
  take(s, (char *)&a, sizeof a); // never out-of-bounds below object=a // maybe out-of-bounds below
  take(s, (char *)&b, sizeof b + 1); // maybe out-of-bounds below object=b
  keep(s, &c); // maybe out-of-bounds below object=c
  put(&d, sizeof d); // never out-of-bounds below object=d
  put(&e, sizeof e + 1); // maybe out-of-bounds below object=e
  through(put, &f, sizeof f); // never out-of-bounds below object=f
}
/* ---- */
/* A callee that waits for an interrupt sees what its handler has written. */
static volatile int ready;
static int divisor;
void timer_handler(void) { divisor = 0, ready = 1; }
static void wait_until_ready(int n, ...) { while (!ready) {} }
int main(void) {
  divisor = 1;
  wait_until_ready(0);
  return 8 / divisor; // maybe division
}
/* ---- */
/* The library writes its variables, though the program may be what defines them. */
#include <unistd.h>
int optopt = 1;
int main(int argc, char **argv) {
  optopt = 1;
  getopt(argc, argv, "a");
  return 8 / (optopt - 'x'); // maybe division
}
/* ---- */
/* A store to a bit-field does not assign the bits beside it, in outside memory either. */
#include <stdlib.h>
void use(int);
struct flags { unsigned a : 1, b : 1; } *kept;
void beside(int n) {
  struct flags *f = kept = malloc(sizeof *f);
  if (!f) return;
  f->a = n;
  use(f->b); // maybe uninitialised assigned
}
