// A state under fewer constraints is not a repeat.
#include "../harness.h"

int main(void) {
  int x = any_int(), y = x;
  assume(x > 10);
  while (any_int()) {
    if (x < 5)
      sink = 1; // want reachable
    if (x != y)
      sink = 2; // want reachable
    if (any_int())
      y = x = any_int();
    else
      y = any_int();
  }
}
