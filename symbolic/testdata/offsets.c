// An offset can carry an address to the other half of memory, or to null.
#include <stdint.h>
#include "harness.h"
static int g, table[4];
static int empty[0], next;
extern char _end[];

int main(void) {
  int local, index = any_int();
  switch (any_byte()) {
  case 0:
    if ((intptr_t)&g + INTPTR_MIN < 0)
      sink = 1; // want reachable
    break;
  case 1:
    if ((uintptr_t)&local + (1ull << 63) < (uintptr_t)&local - (1ull << 62))
      sink = 2; // want reachable
    break;
  case 2: {
    uintptr_t far = (uintptr_t)any_int() << 32 | (unsigned)any_int();
    if ((uintptr_t)&g + far == 0)
      sink = 3; // want unknown approximation
    break;
  }
  case 3: {
    int *volatile p = empty;
    if (p == &next)
      sink = 4; // want unknown approximation
    break;
  }
  case 4: {
    char *volatile p = _end;
    if (p == (char *)&table[1])
      sink = 5; // want unknown approximation
    break;
  }
  case 5: {
    int *volatile p = table + index, *volatile before = table - 1;
    if (p == NULL || before == NULL || (intptr_t)p < 0 || before > table)
      sink = 6; // want unreachable
    break;
  }
  case 6: {
    char *a = malloc(0), *b = malloc(0);
    if (a == b)
      sink = 7; // want unreachable
    break;
  }
  }
}
