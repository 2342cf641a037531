/* A path that is given up costs only what it could still reach. */
#include "harness.h"

int missing(void);

static void never_returns(void) {
  missing();
  abort();
}

int main(void) {
  int n = any_int();
  if (n == 1)
    never_returns();
  if (n == 2) {
    if (n == 3)
      sink = 1; // want unreachable
    return 0;
  }
  if (n == 4) {
    __asm__("cpuid");
    sink = 1; // want unknown unsupported
  } else if (n == 5 && missing() == 7) {
    sink = 1; // want unknown external
  }
}
