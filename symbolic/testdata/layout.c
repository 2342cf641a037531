/* What depends on where objects lie is never proved. */
#include "harness.h"
#include <stdint.h>

int main(void) {
  if (any_int() * 0 == 1)
    sink = 1; // want unreachable
  char *p = malloc(1);
  if ((uintptr_t)p == 0x602000000010)
    sink = 1; // want unknown approximation
}
