// lutra: --targets-only
// A target that takes many turns is neither proved nor found.
#include "../harness.h"

int main(void) {
  unsigned x = 0;
  while (any_int())
    x += 3;
  if (x == 1)
    sink = 1; // want unknown approximation
}
