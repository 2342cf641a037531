// Nor must a path that an assumption ends.
#include "../harness.h"

int main(void) {
  int limit, x = any_byte();
  either(limit = 5, limit = 200);
  assume(x < limit);
  if (x == 100)
    sink = 1; // want reachable
}
