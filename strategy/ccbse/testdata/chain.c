// Paths are joined through three callers, one of which makes a branch concrete.
// lutra: --targets-only
#include "needle.h"

static int inner(int mode, int key) {
  NEEDLE(6);
  switch (mode) {
  case 3:
    if (!astray && key == 1234)
      return 1; // want reachable
  }
  return 0;
}

static int middle(int key) {
  NEEDLE(6);
  return inner(3, key + 1);
}

static int outer(int key) {
  NEEDLE(6);
  return middle(2 * key + 1);
}

int main(void) { return outer(__VERIFIER_nondet_int()); }
