#include <stdatomic.h>
#include <stdio.h>

struct pair { short a, b; };
struct { char c; atomic_llong n; _Atomic struct pair p; } padded;
static atomic_int count = ATOMIC_VAR_INIT(5);
static atomic_flag flag = ATOMIC_FLAG_INIT;
static int cells[4];

int main(void) {
  int expected = 4;
  printf("%d ", atomic_compare_exchange_strong(&count, &expected, 7));
  printf("%d ", expected);
  printf("%d ", atomic_compare_exchange_strong_explicit(&count, &expected, 7.9, memory_order_acq_rel, memory_order_relaxed));
  printf("%d ", atomic_fetch_sub(&count, 9));
  printf("%d ", atomic_fetch_xor(&count, 1));
  printf("%d ", atomic_exchange(&count, atomic_load(&count) + 1));
  printf("%d\n", count *= 3);
  printf("%d ", atomic_flag_test_and_set(&flag));
  printf("%d ", atomic_flag_test_and_set(&flag));
  atomic_flag_clear(&flag);
  printf("%d\n", atomic_flag_test_and_set_explicit(&flag, memory_order_acquire));
  _Atomic double real;
  atomic_init(&real, 1);
  printf("%g ", atomic_exchange(&real, 2.5));
  printf("%g\n", atomic_load(&real));
  int *_Atomic cursor = cells;
  cursor += 2;
  printf("%d\n", (int)(atomic_load(&cursor) - cells));
  struct pair first = {1, 2}, second = {3, 4};
  atomic_store(&padded.p, first);
  printf("%d ", atomic_compare_exchange_strong(&padded.p, &first, second));
  printf("%d\n", atomic_load(&padded.p).b);
  atomic_thread_fence(memory_order_seq_cst);
  printf("%zu %zu %d %d\n", sizeof padded, _Alignof(_Atomic struct pair), atomic_is_lock_free(&count), ATOMIC_INT_LOCK_FREE);
}
