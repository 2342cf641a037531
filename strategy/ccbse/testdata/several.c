// Each target has paths of its own, and one is reached by recursion.
// lutra: --targets-only
#include "needle.h"

static int descend(int depth, int key) {
  if (depth > 0)
    return descend(depth - 1, key + 1);
  NEEDLE(7);
  if (!astray && key == 9)
    return 1; // want reachable
  return 0;
}

static int twin(int key) {
  NEEDLE(7);
  if (!astray && key == 5)
    return 1; // want reachable
  return 2; // want reachable
}

static int either(int key) {
  NEEDLE(9);
  return coin() ? descend(2, key) : twin(key);
}

int main(void) { return either(__VERIFIER_nondet_int()); }
