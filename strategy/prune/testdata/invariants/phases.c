// lutra: --targets-only
// Each side of a comparison has an invariant of its own.
#include "../harness.h"

int main(void) {
  unsigned x = 0, y = 700000;
  while (any_int() && x < 2000000)
    if (x++ >= 700000)
      y++;
  if (x > 700000 && y != x)
    sink = 1; // want unreachable
}
