// The functions of <klee/klee.h> that ask about the search, or only advise it.
#include <errno.h>
#include <klee/klee.h>

int main(void) {
  char bytes[12];
  int x = klee_int("x"), plain = 4;
  klee_set_forking(0);
  klee_mark_global(bytes);
  klee_posix_prefer_cex(&x, x > 0);
  klee_print_range("x", x);
  errno = 5;
  klee_assert(klee_is_symbolic(x) && !klee_is_symbolic(plain) && !klee_is_replay());
  klee_assert(klee_get_obj_size(bytes + 3) == 12 && klee_get_errno() == 5);
  klee_assert(klee_get_valuef(1.5f) == 1.5f && klee_get_valued(-0.25) == -0.25);
  if (x == 1)
    klee_abort(); // want fault assertion
  if (x == 2)
    return klee_get_obj_size(0); // want fault null-dereference
  if (x == 3) {
    klee_define_fixed_object((void *)0x8000, 4);
    return 3; // want unknown unsupported
  }
  return 8 / x; // want fault division
}
