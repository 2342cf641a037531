// The paths differ only in where a pointer leads.
#include "../harness.h"

int main(void) {
  int a = 0, b = 0, *p;
  either(p = &a, p = &b);
  *p = 1;
  if (b == 1)
    sink = 1; // want reachable
}
