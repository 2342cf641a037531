#include <alloca.h>
#include "harness.h"

int main(void) {
  int n = any_int();
  switch (any_byte()) {
  case 0:
    if (n < 100) {
      int a[n]; // want fault out-of-bounds
      if (n < 0)
        sink = sizeof a; // want unreachable
    }
    break;
  case 1:
    if (n < 100)
      sink = alloca(n) != 0; // want fault out-of-bounds
    break;
  case 2:
    if (n > 100000000) {
      char huge[n]; // want fault out-of-bounds
      sink = huge[0] = 1; // want reachable
    }
    break;
  case 3:
    if (n > 0 && n < 100000) {
      long fits[n]; // want no fault
      sink = fits[n - 1] = 1;
    }
  }
}
