#include <klee/klee.h>

unsigned char __VERIFIER_nondet_uchar(void);
_Bool __VERIFIER_nondet_bool(void);
long long __VERIFIER_nondet_longlong(void);
void __VERIFIER_assume(int);

int main(void) {
  int n = klee_range(3, 9, "n"), m = klee_int("m");
  klee_assume(m > n);
  __VERIFIER_assume(m < 100);
  if (n < 3 || n > 8 || m < 4 || klee_choose(2) > 1 || __VERIFIER_nondet_bool() > 1)
    return 1; // want unreachable
  if (__VERIFIER_nondet_uchar() == 200 && __VERIFIER_nondet_longlong() == -1LL << 40)
    return 2; // want reachable
  if (m == 50)
    klee_silent_exit(0);
  klee_assert(m != 50); // want no fault
  klee_assert(m != 51); // want fault assertion
  return 0;
}
