// The paths differ only in whether an object is live, or in its size.
#include "../harness.h"

int main(void) {
  int *p = malloc(8), *q;
  either(free(p), (void)0);
  p[1] = 0; // want fault use-after-free
  int n;
  either(n = 4, n = 8);
  q = malloc(n);
  crossroads();
  q[1] = 0; // want fault out-of-bounds
  sink = 1; // want reachable
}
