// A covered state says nothing of the variables that it did not test.
#include "../harness.h"

int main(void) {
  int x = 0, y;
  either(y = 0, y = 1);
  for (;;) {
    if (x)
      sink = 1; // want reachable
    if (x > 1)
      sink = 2; // want unreachable
    x = y;
  }
}
