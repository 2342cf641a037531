/* Writes that reach an object by a detour. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int input(void);

int by_integer_distance(int *other) {
  int here = 0;
  *other = 1;
  *(int *)((uintptr_t)&here + ((uintptr_t)other - (uintptr_t)&here)) = 0;
  return 8 / *other; // maybe division
}
int by_pointer_distance(char *old, char *new) {
  char here[4], *p = here;
  *new = 1;
  p[new - here] = 0;
  return 8 / *new; // maybe division
}
int by_union(void) {
  union { int whole; char bytes[4]; } u;
  u.whole = 1;
  u.bytes[0] = 0;
  return 8 / u.whole; // maybe division
}
int by_bytes_of_pointer(void) {
  int d = 1, *p = &d, *q;
  for (unsigned i = 0; i < sizeof p; i++)
    ((char *)&q)[i] = ((char *)&p)[i];
  d = 1;
  *q = 0;
  return 8 / d; // maybe division
}
static int table[4];
int by_index_of_static(unsigned i) {
  table[1] = 1;
  table[i & 3] = 0;
  return 8 / table[1]; // maybe division
}
static void clear(int n, ...) { table[n] = 0; }
int by_index_in_callee(void) {
  table[1] = 1;
  clear(1);
  return 8 / table[1]; // maybe division
}
static int depth;
static void descend(int n) { if (n) descend(n - 1); else depth = 0; }
int by_recursion(void) {
  depth = 1;
  descend(9);
  return 8 / depth; // maybe division
}
int after_realloc(void) {
  char *p = malloc(1), *q = realloc(p, 2);
  if (!p) return 0;
  if (!q) return *p = 1; // never use-after-free
  return *p; // maybe use-after-free
}
int *own_variable(void) {
  int local = 0, *p = &local;
  return p; // maybe use-after-free
}
void freed_in_the_middle(void) {
  char *p = malloc(8);
  if (!p) return;
  free(p + 1); // maybe invalid-free
  *p = 0; // maybe use-after-free
}
struct large { long a, b, c; };
long by_value(struct large s, unsigned i) {
  long n = (&s.a)[i % 3]; // never out-of-bounds
  return n + (&s.a)[i % 4]; // maybe out-of-bounds
}
