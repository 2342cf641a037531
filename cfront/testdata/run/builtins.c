#include <limits.h>
#include <math.h>
#include <stdio.h>
#define SHOW(e) printf("%lld ", (long long)(e))
#define OVERFLOW(op, type, x, y) do { type r; SHOW(__builtin_##op##_overflow(x, y, &r)), SHOW(r); } while (0)
#define ALL(type, x, y) OVERFLOW(add, type, x, y); OVERFLOW(sub, type, x, y); OVERFLOW(mul, type, x, y)

static int folded[] = {__builtin_bswap16(0x1234) + __builtin_popcount(0xff), __builtin_clzll(1)};
static long long values[] = {0, 1, -1, 200, INT_MAX, INT_MIN, 0x123456789abcdef0, LLONG_MAX, LLONG_MIN};
static double reals[] = {0, -0.0, 1e-310, -2.5, INFINITY, -INFINITY, NAN};

int main(void) {
  SHOW(sizeof folded), SHOW(folded[0]), SHOW(folded[1]), SHOW(__builtin_constant_p(2 + 3)), SHOW(__builtin_constant_p(values[0]));
  SHOW(__builtin_choose_expr(0, 1.5, 2)), SHOW(__builtin_expect(values[3], 0)), SHOW(__builtin_strlen("abc")), SHOW(*__builtin_strchr("abc", 'b'));
  for (int i = 0; i < 9; i++) {
    long long x = values[i];
    SHOW(__builtin_popcountll(x)), SHOW(__builtin_parity(x)), SHOW(__builtin_ffsll(x)), SHOW(__builtin_clrsb(x));
    SHOW(__builtin_clz(x | 1)), SHOW(__builtin_ctzll(x | 1LL << 40)), SHOW(__builtin_bswap32(x)), SHOW(__builtin_bswap64(x));
    for (int j = 0; j < 9; j++) {
      long long y = values[j];
      ALL(signed char, (unsigned char)x, (short)y);
      ALL(int, (int)x, (int)y);
      ALL(unsigned, (unsigned)x, (unsigned)y);
      ALL(long long, x, y);
      ALL(long long, (unsigned long long)x, (unsigned long long)y);
      ALL(unsigned long long, (unsigned long long)x, y);
      OVERFLOW(smul, int, x, y);
      puts("");
    }
  }
  for (int i = 0; i < 7; i++) {
    double x = reals[i];
    SHOW(__builtin_fpclassify(0, 1, 2, 3, 4, x)), SHOW(!__builtin_signbit(x)), SHOW(__builtin_isinf_sign(x)), SHOW(__builtin_isfinite(x));
    SHOW(__builtin_isnormal((long double)x)), SHOW(__builtin_isunordered(x, 1.0)), SHOW(__builtin_islessgreater(x, 0.0)), SHOW(!(x < 0));
    SHOW(__builtin_fabs(x) > 1), SHOW(__builtin_copysign(2, x));
  }
  int cell = 5, expected = 7;
  char *pointer = 0;
  SHOW(__sync_fetch_and_add(&cell, 2)), SHOW(__sync_xor_and_fetch(&cell, 1)), SHOW(__sync_val_compare_and_swap(&cell, 6, 9));
  SHOW(__sync_bool_compare_and_swap(&cell, 6, 1)), SHOW(__atomic_compare_exchange_n(&cell, &expected, 3, 0, 5, 5)), SHOW(expected);
  __atomic_store_n(&pointer, "z", __ATOMIC_SEQ_CST), __sync_synchronize();
  SHOW(*__atomic_load_n(&pointer, __ATOMIC_ACQUIRE)), SHOW(__atomic_exchange_n(&cell, 4, 5)), SHOW(__atomic_nand_fetch(&cell, 6, 5));
  puts("");
}
