// Nothing unseen can write this variable, so the paths differ in what it holds.
#include "../harness.h"

static volatile int mode;

int main(void) {
  either(mode = 1, mode = 2);
  if (mode == 2)
    sink = 1; // want reachable
  if (mode == 3)
    sink = 1; // want unreachable
}
