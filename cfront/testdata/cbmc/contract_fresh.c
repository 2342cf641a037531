// lutra: --enforce-contract make
#include <stdlib.h>
int nondet_int(void), shared;

int *make(int *given, int way)
__CPROVER_requires(__CPROVER_is_fresh(given, sizeof *given))
__CPROVER_ensures(way == 0 ==> __CPROVER_is_fresh(__CPROVER_return_value, sizeof *given))
__CPROVER_ensures(way == 1 ==> __CPROVER_is_fresh(__CPROVER_return_value, sizeof *given)) // want fault assertion
__CPROVER_ensures(way == 2 ==> __CPROVER_is_fresh(__CPROVER_return_value, sizeof *given)) // want fault assertion
{
  return way == 0 ? malloc(sizeof *given) : way == 1 ? given : &shared;
}

int main(void) {
  make(NULL, nondet_int());
  return 0; // want reachable
}
