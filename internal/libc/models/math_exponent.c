/* Taking a number apart into fraction and exponent, and scaling it. */
#include <lutra/floats.h>

#define IS_ORDINARY(x) ((BITS(x) & ~SIGN) - 1 < INFINITE - 1)

static double split(double x, int *exponent) {
  int small = (BITS(x) & INFINITE) == 0, ordinary = IS_ORDINARY(x);
  u64 bits = __lutra_may(small) ? SELECT(small, BITS(x * 0x1p64), BITS(x)) : BITS(x);
  *exponent = SELECT(ordinary, (int)(bits >> 52 & 0x7ff) - 1022 - 64 * small, 0);
  return DOUBLE_OF(SELECT(ordinary, bits & ~INFINITE | 1022ULL << 52, bits));
}

double frexp(double x, int *exponent) { return split(x, exponent); }
float frexpf(float x, int *exponent) { return split(x, exponent); }

static int exponent_of(double x) {
  int exponent;
  split(x, &exponent);
  __lutra_errno = SELECT(IS_ORDINARY(x), __lutra_errno, (int)EDOM);
  return SELECT(IS_ORDINARY(x), exponent - 1, SELECT((BITS(x) & ~SIGN) == INFINITE, 0x7fffffff, -0x7fffffff - 1));
}

int ilogb(double x) { return exponent_of(x); }
int ilogbf(float x) { return exponent_of(x); }

static double real_exponent_of(double x) { return IS_ORDINARY(x) ? exponent_of(x) : x == 0 ? DOUBLE_OF(SIGN | INFINITE) : x * x; }

double logb(double x) { return real_exponent_of(x); }
float logbf(float x) { return real_exponent_of(x); }

#define SCALE(type, name)                                                                       \
  type name(type x, int n) {                                                                    \
    type result = __lutra_math("ldexp", x, n);                                                  \
    __lutra_errno = SELECT(IS_ORDINARY(x) & !IS_ORDINARY(result), (int)ERANGE, __lutra_errno);  \
    return result;                                                                              \
  }

SCALE(double, ldexp)
SCALE(double, scalbn)
SCALE(float, ldexpf)
SCALE(float, scalbnf)
