/* Calls that nothing depends on may still end the run, or read input. */
// lutra: --targets-only
#include <assert.h>
#include <stdlib.h>
int __VERIFIER_nondet_int(void);
int seen;

static void skip_require(int holds) {
  if (!holds)
    exit(1);
}
static void skip_password(void) { assert(__VERIFIER_nondet_int() == 1234); }
static void skip_divide(int k) { volatile int q = 10 / (k - 44); }

int main(void) {
  int k = __VERIFIER_nondet_int();
  skip_require(k > 40);
  skip_password();
  skip_password();
  skip_divide(k);
  if (__VERIFIER_nondet_int() == 7)
    seen = 1; // want reachable
  if (k == 3)
    seen = 2; // want unreachable
  if (k == 44)
    seen = 3; // want unreachable
  return 0;
}
