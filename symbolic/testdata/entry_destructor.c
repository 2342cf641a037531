// lutra: --entry f
#include "harness.h"

__attribute__((destructor)) static void last(void) {
  sink = 1; // want reachable, incomplete approximation
}

void f(void) { exit(0); }
