// lutra: check --entry harness --initial-globals --malloc-may-fail
#include <stdlib.h>
size_t nondet_size_t(void);

void harness(void) {
  size_t size, at = nondet_size_t();
  __CPROVER_assume(at < size && size <= 16);
  char *bytes = malloc(size);
  __CPROVER_assert(!bytes || __CPROVER_w_ok(bytes + at, 1), "within the object");
  __CPROVER_assert(__CPROVER_w_ok(bytes, 1), "the allocation succeeds"); // want fault assertion
}
