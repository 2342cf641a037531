// A model forks in the middle and not for the caller, and the fault lies in another.
// lutra: --targets-only
#include "needle.h"
#include <string.h>

static void keep(const char *command, int size) {
  static const char from[8];
  char to[4];
  NEEDLE(6);
  if (!astray && strcmp(command, "go") == 0 && size >= 0 && size <= 8)
    memcpy(to, from, size); // want fault out-of-bounds
}

static void parse(int size) {
  NEEDLE(10);
  keep("no", size);
}

static void start(int size) {
  NEEDLE(10);
  keep("go", size);
}

int main(void) {
  if (coin())
    parse(__VERIFIER_nondet_int());
  else
    start(__VERIFIER_nondet_int());
}
