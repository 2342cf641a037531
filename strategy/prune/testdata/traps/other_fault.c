// The paths end at one access, by faults of different kinds.
#include "../harness.h"

int main(void) {
  int *p = malloc(sizeof *p), i = 1;
  either(free(p), sink = 0);
  p[i] = 0; // want fault use-after-free, fault out-of-bounds
}
