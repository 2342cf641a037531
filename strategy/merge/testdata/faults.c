// A path stops short of a node that may fault, whatever the others in its region do.
#include <stdlib.h>
unsigned char __VERIFIER_nondet_uchar(void);
int count, table[4];
const int constant = 1;

static int *dangling(int c) {
  int local = 1, *p = &local;
  if (c == 30 || c == 31)
    return p;
  return &count;
}

static void add(int *p, int c) {
  if (c == 40 || c == 41)
    ++*p; // want fault use-after-free
}

int main(void) {
  int c = __VERIFIER_nondet_uchar(), *none = 0, *cell = calloc(1, sizeof *cell);
  if (c < 3 || c == 9)
    count = 12 / (c - 9); // want fault division
  if (c == 10 || c == 11)
    count = *none; // want fault null-dereference
  if (c < 4 || c == 12)
    count = table[c]; // want fault out-of-bounds
  if (c == 13 || c == 33)
    count = 1 << c; // want fault shift
  if (c == 20 || c == 21)
    *(int *)&constant = 2; // want fault read-only-write
  if (*dangling(c) == 5 || c == 50) // want fault use-after-free
    count++;
  // The second call finds a summary of the first, with the same pointer.
  add(cell, c);
  free(cell);
  add(cell, c);
}
