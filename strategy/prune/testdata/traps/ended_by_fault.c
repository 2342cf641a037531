// A path that faults must not vouch for one that goes on.
#include "../harness.h"

int main(void) {
  int d;
  either(d = 0, d = 1);
  sink = 10 / d; // want fault division
  sink = 1;      // want reachable
}
