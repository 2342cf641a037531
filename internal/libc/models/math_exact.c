/* The functions of <math.h> that IEEE 754 has round exactly. Each result is one term. */
#include <lutra/floats.h>

#define FUNCTIONS(type, f, bits, number, sign)                                         \
  type sqrt##f(type x) {                                                               \
    __lutra_errno = SELECT(x < 0, (int)EDOM, __lutra_errno);                           \
    return __lutra_sqrt##f(x);                                                         \
  }                                                                                    \
  static void check_division##f(type x, type y) {                                      \
    int invalid = ((x - x != 0) | (y == 0)) & (x == x) & (y == y);                     \
    __lutra_errno = SELECT(invalid, (int)EDOM, __lutra_errno);                         \
  }                                                                                    \
  type fmod##f(type x, type y) {                                                       \
    check_division##f(x, y);                                                           \
    return __lutra_fmod##f(x, y);                                                      \
  }                                                                                    \
  /* Reducing by twice y leaves the parity of the quotient, which settles a tie. */    \
  type remainder##f(type x, type y) {                                                  \
    check_division##f(x, y);                                                           \
    type step = number(bits(y) & ~sign), rest = __lutra_fmod##f(x, y + y);             \
    type size = number(bits(rest) & ~sign), less = size - step;                        \
    type least = number(SELECT(less + less >= step, bits(less - step), bits(less)));   \
    size = number(SELECT(size + size > step, bits(least), bits(size)));                \
    return number(SELECT(rest == rest, bits(size) ^ bits(x) & sign, bits(rest)));      \
  }

FUNCTIONS(double, , BITS, DOUBLE_OF, SIGN)
FUNCTIONS(float, f, FLOAT_BITS, FLOAT_OF, FLOAT_SIGN)

/* The product is exact in a double. The sum is rounded to odd, so that rounding it again does no harm. */
float fmaf(float x, float y, float z) {
  double product = (double)x * y, sum = product + z, part = sum - product;
  double error = product - (sum - part) + (z - part);
  u64 truncated = BITS(sum) - ((BITS(sum) ^ BITS(error)) >> 63);
  return DOUBLE_OF(SELECT((error < 0) | (error > 0), truncated | 1, BITS(sum)));
}

/* high * 2^64 + low, times 2^exponent. */
struct wide {
  u64 high, low;
  int exponent;
};

/* Moves the leading bit of a number that is not zero to the top. */
static void normalise(struct wide *n) {
  int far = n->high == 0;
  n->high = SELECT(far, n->low, n->high), n->low = SELECT(far, 0ULL, n->low), n->exponent -= 64 * far;
  for (int by = 32; by > 0; by /= 2) {
    int moves = n->high >> 64 - by == 0;
    n->high = SELECT(moves, n->high << by | n->low >> 64 - by, n->high);
    n->low = SELECT(moves, n->low << by, n->low);
    n->exponent -= by * moves;
  }
}

/* Raises the exponent to at least that given. The last bit says whether any that was lost was set. */
static void shift_down(struct wide *n, int exponent) {
  int count = SELECT(exponent > n->exponent, exponent - n->exponent, 0);
  n->exponent += count;
  count = SELECT(count > 127, 127, count);
  n->low = SELECT(count & 64, n->high | n->low != 0, n->low), n->high = SELECT(count & 64, 0ULL, n->high);
  int by = count & 63;
  n->low = n->high << 1 << 63 - by | n->low >> by | n->low << 1 << 63 - by != 0;
  n->high >>= by;
}

static void unpack(struct wide *n, double x) {
  int biased = BITS(x) >> 52 & 0x7ff;
  n->high = BITS(x) & (1ULL << 52) - 1 | (u64)(biased != 0) << 52, n->low = 0, n->exponent = biased + !biased - 1075 - 64;
  normalise(n);
}

static void negate_if(struct wide *n, int negate) {
  n->high = SELECT(negate, ~n->high + (n->low == 0), n->high);
  n->low = SELECT(negate, -n->low, n->low);
}

#define IS_FINITE(x) ((BITS(x) & ~SIGN) < INFINITE)

double fma(double x, double y, double z) {
  struct wide a, b, addend, sum;
  unpack(&a, x), unpack(&b, y), unpack(&addend, z);
  u64 a0 = (unsigned)a.high, a1 = a.high >> 32, b0 = (unsigned)b.high, b1 = b.high >> 32;
  u64 middle = a1 * b0 + (a0 * b0 >> 32), upper = a0 * b1 + (unsigned)middle;
  sum.high = a1 * b1 + (middle >> 32) + (upper >> 32), sum.low = a.high * b.high, sum.exponent = a.exponent + b.exponent + 128;

  /* Two spare bits hold a carry and a sign. Bits are lost only from a number that is far the smaller. */
  int common = SELECT(sum.exponent > addend.exponent, sum.exponent, addend.exponent) + 2;
  shift_down(&sum, common), shift_down(&addend, common);
  u64 sign = (BITS(x) ^ BITS(y)) & SIGN;
  negate_if(&addend, sign != (BITS(z) & SIGN));
  sum.low += addend.low, sum.high += addend.high + (sum.low < addend.low);
  sign ^= sum.high & SIGN;
  negate_if(&sum, sum.high >> 63);
  int cancels = (sum.high | sum.low) == 0;

  /* The high word becomes the significand, and the low one what is rounded off. */
  normalise(&sum);
  shift_down(&sum, SELECT(sum.exponent + 11 > -1074 - 64, sum.exponent + 11, -1074 - 64));
  u64 scale = sum.exponent + 1074 + 64, rounded = (scale << 52) + sum.high + ((sum.low | sum.high & 1) > SIGN);
  u64 result = SELECT(cancels, 0ULL, sign | SELECT(scale >= 0x7fe, (u64)INFINITE, rounded));

  int is_ordinary = IS_FINITE(x) & IS_FINITE(y) & (x != 0) & (y != 0);
  return DOUBLE_OF(SELECT(is_ordinary, SELECT(z == 0, BITS(x * y), SELECT(IS_FINITE(z), result, BITS(z + z))), BITS(x * y + z)));
}
