// lutra: --entry f --initial-globals
#include "harness.h"
static int mode;

__attribute__((constructor)) static void first(void) {
  if (any_int() == 9)
    mode = 1; // want unknown approximation
}

void f(void) {
  if (mode)
    sink = 1; // want unknown approximation
}
