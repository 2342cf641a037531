// The caller is a model, so the origin is the model's caller.
// lutra: --targets-only
#include "needle.h"
#include <stdlib.h>

static int compare(const void *a, const void *b) {
  NEEDLE(8);
  if (!astray && *(const int *)a + *(const int *)b == 77)
    return 0; // want reachable
  return 1;
}

static void sort(int x) {
  int pair[2] = {x, 1};
  NEEDLE(8);
  qsort(pair, 2, sizeof *pair, compare);
}

int main(void) { sort(__VERIFIER_nondet_int()); }
