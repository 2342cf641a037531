// lutra: --detect leak
// An argument of a call that has not returned keeps an object from leaking.
#include "../harness.h"

static void *kept;

static void *pick(void) {
  void *p;
  either(p = kept, p = 0);
  return p;
}

static void finish(void *p) {
  p = 0;
  crossroads();
  kept = 0;
  exit(0);
}

int main(void) {
  kept = malloc(1); // want fault leak
  finish(pick());
}
