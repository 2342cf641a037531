// lutra: --apply-loop-contracts
#include <errno.h>
#include <math.h>
unsigned nondet_unsigned(void);

int main(void) {
  unsigned n = nondet_unsigned();
  errno = 0;
  for (unsigned i = 0; i < n; i++)
  __CPROVER_loop_invariant(1)
    sqrt(4);
  assert(errno == 0);

  for (unsigned i = 0; i < n; i++)
  __CPROVER_loop_invariant(errno == 0 || errno == EDOM)
    if (i == 1000)
      sqrt(-4);
  assert(errno != ERANGE);
  assert(errno == 0); // want fault assertion
}
