// lutra: --havoc-externals
#include "harness.h"

int missing(int *);

int main(void) {
  int out = 0;
  if (missing(&out) == 7 && missing(&out) == 8)
    sink = 1; // want reachable
  if (out)
    sink = 1; // want unknown external
}
