/* Rounding to a whole number. Each result is one term over the operand's bits. */
#include <lutra/floats.h>

enum direction { TO_ZERO, DOWN, UP, TIES_AWAY, TIES_EVEN };

/* The format has that many bits of fraction, and one is its 1.0. */
static u64 round_bits(u64 bits, enum direction direction, int places, u64 one, u64 sign_bit) {
  u64 sign = bits & sign_bit, size = bits ^ sign, half = one - (1ULL << places);
  int exponent = (int)(size >> places) - (int)(one >> places);
  u64 unit = 1ULL << SELECT(IN_RANGE(exponent, 0, places), places - exponent, 0), fraction = unit - 1;
  int outward = direction == DOWN ? sign != 0 : direction == UP ? sign == 0 : 0;
  u64 push = SELECT(outward, fraction, 0ULL);
  int small_gives_one = outward & (size != 0);
  if (direction >= TIES_AWAY) {
    int tie_goes_out = direction == TIES_AWAY;
    push = (fraction + (tie_goes_out | ((size & unit) != 0))) >> 1;
    small_gives_one = size + tie_goes_out > half;
  }
  return sign | SELECT(exponent < 0, SELECT(small_gives_one, one, 0ULL), size + push & ~fraction);
}

static double whole(double x, enum direction to) { return DOUBLE_OF(round_bits(BITS(x), to, 52, 0x3ffULL << 52, SIGN)); }
static float wholef(float x, enum direction to) { return FLOAT_OF(round_bits(FLOAT_BITS(x), to, 23, 0x7f << 23, FLOAT_SIGN)); }

#define FUNCTIONS(type, f, bits, number, sign)                            \
  type trunc##f(type x) { return whole##f(x, TO_ZERO); }                  \
  type floor##f(type x) { return whole##f(x, DOWN); }                     \
  type ceil##f(type x) { return whole##f(x, UP); }                        \
  type round##f(type x) { return whole##f(x, TIES_AWAY); }                \
  type rint##f(type x) { return whole##f(x, TIES_EVEN); }                 \
  type nearbyint##f(type x) { return whole##f(x, TIES_EVEN); }            \
  long lround##f(type x) { return whole##f(x, TIES_AWAY); }               \
  long long llround##f(type x) { return whole##f(x, TIES_AWAY); }         \
  long lrint##f(type x) { return whole##f(x, TIES_EVEN); }                \
  long long llrint##f(type x) { return whole##f(x, TIES_EVEN); }          \
  type modf##f(type x, type *integral) {                                  \
    type part = *integral = whole##f(x, TO_ZERO);                         \
    return number(SELECT(part == x, bits(x) & sign, bits(x - part)));     \
  }

FUNCTIONS(double, , BITS, DOUBLE_OF, SIGN)
FUNCTIONS(float, f, FLOAT_BITS, FLOAT_OF, FLOAT_SIGN)

/* Nothing here changes the direction of rounding. */
int fegetround(void) {
  __lutra_premise(STATE_PREMISE);
  return 0;
}

int fesetround(int direction) {
  if (direction != 0)
    __lutra_refuse("rounding other than to nearest");
  return 0;
}
