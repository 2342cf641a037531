// CBMC's memory primitives.
#include <stdlib.h>
size_t nondet_size_t(void);
int nondet_int(void);
char global[6];

static void release(char *p) { free(p); }

static int is_live_after_release(char *p, int is_released) {
  if (is_released)
    release(p);
  return __CPROVER_r_ok(p, 1);
}

int main(void) {
  size_t size = nondet_size_t();
  __CPROVER_assume(size <= 8);
  char *p = malloc(size), *empty = malloc(0), *null = NULL;
  switch (nondet_int()) {
  case 0:
    assert(__CPROVER_r_ok(p, size) && !__CPROVER_w_ok(p, size + 1) && !__CPROVER_r_ok(null, 0));
    assert(__CPROVER_rw_ok(p + size, 0) && !__CPROVER_r_ok(p - 1, 1) && !__CPROVER_r_ok(p + 1, -1));
    assert(__CPROVER_r_ok((int *)p) == (size >= sizeof(int)));
    assert(__CPROVER_w_ok(p, 1)); // want fault assertion
    break;
  case 1: {
    char *either = size & 1 ? p : global + 2;
    assert(__CPROVER_OBJECT_SIZE(either) == (size & 1 ? size : 6) && __CPROVER_OBJECT_SIZE(null) == 0);
    assert(__CPROVER_DYNAMIC_OBJECT(either) == (size & 1));
    assert(__CPROVER_POINTER_OFFSET(either) == (size & 1 ? 0 : 2));
    assert(__CPROVER_pointer_in_range(global, either, global + 2) != (size & 1));
    assert(__CPROVER_same_object(either, global)); // want fault assertion
    break;
  }
  case 2:
    assert(__CPROVER_POINTER_OBJECT(p) != __CPROVER_POINTER_OBJECT(empty));
    assert(__CPROVER_POINTER_OBJECT(p + 1) == __CPROVER_POINTER_OBJECT(p));
    assert(__CPROVER_POINTER_OBJECT(null) == 0 && __CPROVER_POINTER_OBJECT(global + 1) != 0);
    break;
  case 3:
    // The two paths differ in nothing but the life of the object.
    assert(is_live_after_release(malloc(1), nondet_int())); // want fault assertion
    assert(!is_live_after_release(malloc(1), nondet_int())); // want fault assertion
    assert(!is_live_after_release(malloc(1), 1));
    break;
  case 4: {
    char *local;
    { char inner; local = &inner; assert(__CPROVER_r_ok(local, 1)); }
    assert(!__CPROVER_r_ok(local, 1));
    break;
  }
  case 5:
    __CPROVER_havoc_slice(global + 1, 2);
    assert(global[0] == 0 && global[3] == 0);
    assert(global[2] == 0); // want fault assertion
    __CPROVER_havoc_object(global + 4);
    assert(global[0] == 0); // want fault assertion
    break;
  case 7: { // no pointer within an object wraps, however large that is
    size_t large = nondet_size_t(), at = nondet_size_t();
    char *start = malloc(large);
    __CPROVER_assume(start && at <= large);
    assert(start + at != NULL && start <= start + at && start + at <= start + large);
    break;
  }
  case 6:
    assert(((char *)__CPROVER_allocate(4, 1))[3] == 0);
    assert(((char *)__CPROVER_allocate(4, 0))[3] == 0); // want fault assertion
    break;
  }
}
