// The caller is known only through a table of functions.
// lutra: --targets-only
#include "needle.h"

static int other(int x) { return x; }

static int handler(int x) {
  NEEDLE(8);
  return 100 / (astray ? 1 : x); // want fault division
}

static int (*const table[])(int) = {other, handler};

static int dispatch(unsigned which, int x) {
  NEEDLE(8);
  return table[which % 2](x);
}

int main(void) { return dispatch(__VERIFIER_nondet_int(), __VERIFIER_nondet_int()); }
