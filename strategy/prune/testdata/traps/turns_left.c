// lutra: --loop-bound 4 --targets-only
// A state with more turns left is not subsumed by one that met the bound.
#include "../harness.h"

int main(void) {
  int x = 0, wait;
  either(wait = 3, wait = 0);
  for (;;) {
    if (wait > 0) {
      wait--;
      continue;
    }
    crossroads();
    if (++x == 4)
      sink = 1; // want reachable
    if (x == 9000000)
      sink = 2; // want unknown bound
  }
}
