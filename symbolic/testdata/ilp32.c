// lutra: --data-model ILP32
#include "harness.h"

struct triple { int a, b, c; };
static struct triple triples[4] = {[2] = {1, 2, 3}};

int main(void) {
  unsigned i = any_int();
  if (sizeof(long) != 4)
    sink = 1; // want unreachable
  if (i < 4 && triples[i].b == 2 && i != 2)
    sink = 1; // want unreachable
  int *p = &triples[1].a;
  if (p[-1] || p - 1 >= p)
    sink = 1; // want unreachable
  if (i <= 4)
    triples[i].a = 0; // want fault out-of-bounds
}
