#include <stdlib.h>
#include <string.h>

struct box { int *p, n; };
void unknown(void), keep(int *), take(void *);
int shared = 1;
static int fixed = 4, changed = 1;
void change(void) { changed = 0; }

int tested_field(struct box *b) {
  if (!b || !b->p) return 0;
  b->n = 1;
  return *b->p; // never null-dereference
}
int field_after_alias(struct box *b, int **other) {
  if (!b || !b->p) return 0;
  *other = 0;
  return *b->p; // maybe null-dereference
}
int field_after_call(struct box *b) {
  if (!b || !b->p) return 0;
  unknown();
  return *b->p; // maybe null-dereference
}
int field_on_one_side(struct box *b, int on) {
  if (!b || (on && !b->p)) return 0;
  if (on) return *b->p; // never null-dereference
  return *b->p; // maybe null-dereference
}
int private_local(int *out) {
  int d[1] = {2};
  *out = 0;
  unknown();
  return 8 / d[0]; // never division
}
int exposed_local(void) {
  int d = 2;
  keep(&d);
  d = 2;
  unknown();
  return 8 / d; // maybe division
}
int exposed_by_store(struct box *b, struct box *same) {
  int d = 2;
  b->p = &d;
  *same->p = 0;
  return 8 / d; // maybe division
}
int exposed_by_arithmetic(unsigned long mask) {
  int d = 2;
  *(int *)((unsigned long)&d ^ mask) = 0;
  return 8 / d; // maybe division
}
int part_of_a_cell(void) {
  int d = 2;
  *(char *)&d = 0;
  return 8 / d; // maybe division
}
int symbolic_index(unsigned i) {
  int d[2] = {1, 1};
  d[i & 1] = 0;
  return 8 / d[1]; // maybe division
}
int either(int c) {
  int a = 1, b = 1, *p = c ? &a : &b;
  *p = 0;
  return 8 / b; // maybe division
}
int statics(int *out) {
  int n = 8 / fixed; // never division
  n += 8 / shared; // maybe division
  n += 8 / changed; // maybe division
  changed = 2, shared = 2;
  *out = 0;
  n += 8 / changed; // never division
  n += 8 / shared; // maybe division
  unknown();
  return n + 8 / changed; // maybe division
}
int filled(void) {
  int d[4];
  memset(d, 1, sizeof d);
  d[1] = 0;
  int n = 8 / d[2]; // never division
  return n + 8 / d[1]; // maybe division
}
int copied(struct box *from) {
  struct box a = {0, 2}, b = a;
  int n = 8 / b.n; // never division
  b = *from;
  return n + 8 / b.n; // maybe division
}
int allocated(unsigned n) {
  char *p = malloc(n + 1ul);
  p[0] = 1; // maybe null-dereference
  if (!p || n > 100) return 0;
  p[n] = 0; // never out-of-bounds
  return p[n + 1]; // maybe out-of-bounds
}
int freed(int c) {
  int *p = malloc(4);
  if (c) free(p);
  if (!c) *p = 1; // never use-after-free
  if (!c) free(p); // never invalid-free
  return *p; // maybe use-after-free
}
void freed_elsewhere(void) {
  int *p = malloc(4);
  take(p);
  free(p); // maybe invalid-free
}
int parameter(int *p) {
  int n = *p; // maybe use-after-free
  n += p[0]; // maybe out-of-bounds
  return n + *p; // maybe uninitialised
}
int out_of_scope(void) {
  int *p;
  { int inner = 1; p = &inner; }
  return *p; // maybe use-after-free
}
size_t library(char *s) {
  size_t n = strlen(s); // maybe null-dereference
  if (s) n += strlen(s); // never null-dereference
  char small[4];
  strcpy(small, s); // maybe out-of-bounds
  return n;
}
int found_inside(void) {
  char s[2] = {'a', 0};
  *strchr(s, 'a') = 0;
  return 8 / s[0]; // maybe division
}
int environment(void) {
  if (getenv("HOME"))
    return 1; // maybe runs
  return 0;
}
/* ---- */
/* The distance between two objects leads from one to the other. */
#include <stdint.h>
#include <stdlib.h>
int main(void) { char *a = malloc(8), *b = malloc(8); if (!a || !b) return 0; char *p = a + 1; p += b - a; free(b);
  *p = 0; } // maybe use-after-free
