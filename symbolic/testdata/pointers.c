#include "harness.h"
#include <stdint.h>

static int a = 1, b = 2;
static int one(void) { return 1; }
static int two(void) { return 2; }

int main(void) {
  int *table[3] = {&a, &b, NULL};
  int (*functions[3])(void) = {one, two, NULL};
  unsigned i = any_byte() % 3;
  switch (any_byte()) {
  case 0:
    *table[i] = 9; // want fault null-dereference
    if (a == 9 && b == 9 || a == 1 && b == 2)
      sink = 1; // want unreachable
    if (b == 9)
      sink = 1; // want reachable
    break;
  case 1:
    if (functions[i]() != i + 1) // want fault null-dereference
      sink = 1; // want unreachable
    break;
  case 2: {
    int *copy;
    for (unsigned k = 0; k < sizeof copy; k++)
      ((char *)&copy)[k] = ((char *)table)[k];
    if (*copy != 1)
      sink = 1; // want unreachable
    copy[1] = 0; // want fault out-of-bounds
    break;
  }
  case 3: {
    uintptr_t tagged = (uintptr_t)&b | 1;
    if (!(tagged & 1) || *(int *)(tagged & ~(uintptr_t)1) != 2)
      sink = 1; // want unreachable
    break;
  }
  }
}
