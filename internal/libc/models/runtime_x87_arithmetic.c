/* Arithmetic on long double, which the front end turns into these calls. It
   gives what the x87 does when it rounds to nearest. Symbolic operands are pinned. */
#include <lutra/x87.h>

void __lutra_int128_multiply(u64 r[2], const u64 x[2], const u64 y[2], int is_signed);

typedef struct {
  exact value;
  int infinite;
} operand;

/* Reads the operands. If one is a NaN it writes the result, and gives 0. */
static int read_operands(x87 *r, operand *a, const x87 *from_a, operand *b, const x87 *from_b) {
  x87 x = {__lutra_pin(from_a->significand), __lutra_pin(from_a->top)};
  x87 y = {__lutra_pin(from_b->significand), __lutra_pin(from_b->top)};
  __lutra_x87_unpack(&a->value, &x);
  __lutra_x87_unpack(&b->value, &y);
  a->infinite = IS_SPECIAL(&x), b->infinite = IS_SPECIAL(&y);
  if (!IS_NAN(&x) && !IS_NAN(&y))
    return 1;
  /* Of two NaNs, the one with the larger significand wins, and then a positive one. */
  if (!IS_NAN(&x) || IS_NAN(&y) && (y.significand > x.significand || y.significand == x.significand && y.top < x.top))
    x = y;
  __lutra_x87_set(r, x.significand | QUIET, x.top);
  return 0;
}

static void invalid(x87 *r) { __lutra_x87_set(r, LEADING | QUIET, SIGN | SPECIAL); }
static void infinity(x87 *r, int negative) { __lutra_x87_set(r, LEADING, negative << 15 | SPECIAL); }

static void add(x87 *r, const x87 *x, const x87 *y, int subtract) {
  operand a, b;
  if (!read_operands(r, &a, x, &b, y))
    return;
  b.value.negative ^= subtract;
  exact *large = &a.value, *small = &b.value;
  int opposite = large->negative != small->negative;
  if (a.infinite && b.infinite && opposite)
    return invalid(r);
  if (a.infinite || b.infinite)
    return infinity(r, a.infinite ? large->negative : small->negative);
  if (large->exponent < small->exponent || large->exponent == small->exponent && large->high < small->high)
    large = &b.value, small = &a.value;
  __lutra_x87_shift(large, 1); /* room for a carry */
  __lutra_x87_shift(small, large->exponent - small->exponent);
  if (opposite) {
    large->high -= small->high + (large->low < small->low);
    large->low -= small->low;
    if (!large->high && !large->low)
      large->negative = 0;
  } else {
    large->low += small->low;
    large->high += small->high + (large->low < small->low);
  }
  __lutra_x87_round(r, large);
}

void __lutra_x87_add(x87 *r, const x87 *x, const x87 *y) { add(r, x, y, 0); }
void __lutra_x87_subtract(x87 *r, const x87 *x, const x87 *y) { add(r, x, y, 1); }

void __lutra_x87_multiply(x87 *r, const x87 *x, const x87 *y) {
  operand a, b;
  if (!read_operands(r, &a, x, &b, y))
    return;
  int negative = a.value.negative ^ b.value.negative;
  if (a.infinite || b.infinite)
    return a.value.high && b.value.high ? infinity(r, negative) : invalid(r);
  u64 product[2];
  __lutra_int128_multiply(product, (u64[2]){a.value.high}, (u64[2]){b.value.high}, 0);
  __lutra_x87_round(r, &(exact){product[1], product[0], a.value.exponent + b.value.exponent + 1, negative});
}

void __lutra_x87_divide(x87 *r, const x87 *x, const x87 *y) {
  operand a, b;
  if (!read_operands(r, &a, x, &b, y))
    return;
  int negative = a.value.negative ^ b.value.negative;
  u64 rest = a.value.high, divisor = b.value.high;
  if (a.infinite && b.infinite || !rest && !divisor)
    return invalid(r);
  if (a.infinite || !divisor)
    return infinity(r, negative);
  if (b.infinite)
    return __lutra_x87_set(r, 0, negative << 15);
  /* Long division, to three bits more than are kept. */
  u64 quotient[2] = {0, 0}, carry = 0;
  for (int bit = 0; bit < 67; bit++) {
    if (carry || rest >= divisor)
      rest -= divisor, quotient[bit / 64] |= LEADING >> bit % 64;
    carry = rest >> 63, rest <<= 1;
  }
  __lutra_x87_round(r, &(exact){quotient[0], quotient[1] | (carry || rest), a.value.exponent - b.value.exponent, negative});
}
