/* What depends on where objects lie is never proved. */
#include "harness.h"
#include <stdint.h>

int main(void) {
  char *p = malloc(1), *other = malloc(1);
  const char *word = "overflow", *ending = "flow";
  switch (any_byte()) {
  case 0:
    if ((uintptr_t)p == 0x602000000010)
      sink = 1; // want unknown approximation
    break;
  case 1:
    if (realloc(p, 2) == p)
      sink = 1; // want unknown approximation
    break;
  case 2:
    if (word + 4 == ending)
      sink = 1; // want unknown approximation
    break;
  case 3:
    if (p == other || word == ending || (uintptr_t)p % 8)
      sink = 1; // want unreachable
    break;
  case 4:
    if (p + (any_byte() & 1) == other)
      sink = 1; // want unknown approximation
    break;
  case 5:
    if ((uintptr_t)p + 4096 == (uintptr_t)other)
      sink = 1; // want unknown approximation
    break;
  case 6:
    if (word + (any_byte() & 3) == p)
      sink = 1; // want unreachable
  }
}
