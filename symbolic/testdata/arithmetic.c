#include "harness.h"
#include <limits.h>

int main(void) {
  int a = any_int(), b = any_int();
  switch (any_byte()) {
  case 0:
    sink = a / b; // want fault division
    if (b == 0)
      sink = 1; // want unreachable
    if (a == INT_MIN && b == -1)
      sink = 1; // want unreachable
    break;
  case 1:
    if (b != 0)
      sink = a % b; // want fault division
    break;
  case 2:
    if (b != 0)
      sink = (unsigned)a / (unsigned)b; // want no fault
    break;
  case 3:
    sink = 1 << b; // want fault shift
    if (b < 0 || b > 31)
      sink = 1; // want unreachable
    break;
  case 4:
    sink = 1 << ((long long)b << 32); // want fault shift
    break;
  case 5 ... 9:
    if (a > 0 && a + 1 < 0)
      sink = 1; // want reachable
    if (a / 4 != a >> 2 && a >= 0)
      sink = 1; // want unreachable
    if (a / 4 != a >> 2)
      sink = 1; // want reachable
    break;
  }
}
