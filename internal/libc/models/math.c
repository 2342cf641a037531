/* The functions of <math.h> that the engine computes, for concrete operands. */
#include <lutra/floats.h>

#define SIZE(x) (BITS(x) & ~SIGN)

/* decays marks a function whose zero, from finite operands other than zero, is
   an underflow. Every invalid operation gives a NaN whose sign is its own. */
static double compute(const char *name, double x, double y, int single, int decays) {
  x = DOUBLE_OF(__lutra_pin(BITS(x)));
  y = DOUBLE_OF(__lutra_pin(BITS(y)));
  double result = __lutra_math(name, x, y);
  if (single)
    result = (float)result;
  if (result != result) {
    if (x != x || y != y)
      return x != x ? x : y;
    __lutra_errno = EDOM;
    int positive = name[0] == 'a' && name[4] == 0 || name[0] == 't' && name[1] == 'g' || name[0] == 'l' && name[4] == '0';
    return DOUBLE_OF((positive ? 0 : SIGN) | INFINITE | 1ULL << 51);
  }
  if (SIZE(x) < INFINITE && SIZE(y) < INFINITE && (SIZE(result) == INFINITE || decays && result == 0 && x != 0))
    __lutra_errno = ERANGE;
  return result;
}

#define UNARY(name, decays)                                           \
  double name(double x) { return compute(#name, x, 0, 0, decays); }   \
  float name##f(float x) { return compute(#name, x, 0, 1, decays); }

#define BINARY(name, decays)                                                   \
  double name(double x, double y) { return compute(#name, x, y, 0, decays); }  \
  float name##f(float x, float y) { return compute(#name, x, y, 1, decays); }

UNARY(sin, 0) UNARY(cos, 0) UNARY(tan, 0) UNARY(asin, 0) UNARY(acos, 0) UNARY(atan, 0)
UNARY(sinh, 0) UNARY(cosh, 0) UNARY(tanh, 0) UNARY(asinh, 0) UNARY(acosh, 0) UNARY(atanh, 0)
UNARY(exp, 1) UNARY(exp2, 1) UNARY(exp10, 1) UNARY(expm1, 0)
UNARY(log, 0) UNARY(log2, 0) UNARY(log10, 0) UNARY(log1p, 0)
UNARY(sqrt, 0) UNARY(cbrt, 0) UNARY(erf, 0) UNARY(erfc, 1) UNARY(tgamma, 1) UNARY(lgamma, 0)
BINARY(pow, 1) BINARY(atan2, 1) BINARY(hypot, 0) BINARY(fmod, 0) BINARY(remainder, 0)

void sincos(double x, double *sine, double *cosine) {
  *sine = compute("sin", x, 0, 0, 0);
  *cosine = compute("cos", x, 0, 0, 0);
}

void sincosf(float x, float *sine, float *cosine) {
  *sine = compute("sin", x, 0, 1, 0);
  *cosine = compute("cos", x, 0, 1, 0);
}
