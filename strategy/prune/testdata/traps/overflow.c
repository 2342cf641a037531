// A bound that is carried back over an addition wraps with it.
#include "../harness.h"

int main(void) {
  unsigned d;
  either(d = 40, d = -20u);
  d += 60;
  if (d < 90)
    sink = 1; // want reachable
}
