// lutra: --data-model ILP32
// The stack of a 32-bit process is near the top, so a modest length goes round.
#include "harness.h"

int main(void) {
  char buffer[16], *volatile p = buffer;
  unsigned small = any_byte(), large = 1u << 24;
  if (p + small < p)
    sink = 1; // want unreachable
  if (p + large < p)
    sink = 2; // want unknown approximation
}
