// lutra: --apply-loop-contracts --enforce-contract main
#include <stdio.h>
#include <string.h>

int main(void) __CPROVER_ensures(__CPROVER_return_value == 0) {
  for (int i = 0; i < 1000; i++)
  __CPROVER_loop_invariant(i >= 0)
    printf("turn\n");

  char text[] = "a b c d";
  strtok(text, " "); // want reachable
  for (int i = 0, n = nondet_int(); i <= n; i++)
  __CPROVER_assigns(i, __CPROVER_object_whole(text))
    strtok(NULL, " "); // want incomplete unsupported
}
