// An input that comes after the point may have any value.
#include "../harness.h"

int main(void) {
  int base;
  either(base = 0, base = 100);
  if (base + any_byte() > 300)
    sink = 1; // want reachable
}
