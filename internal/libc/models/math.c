/* The functions of <math.h> that the engine computes, for concrete operands. */
#include <lutra/floats.h>

#define SIZE(x) (BITS(x) & ~SIGN)

enum habit {
  PLAIN,
  DECAYS,       /* a zero, from finite operands other than zero, is an underflow */
  POSITIVE_NAN, /* outside its domain; the others give a negative one */
};

/* IEEE 754 fixes few results. These may differ from glibc's in the last bits. */
static double estimate(const char *name, double x, double y, int single, int habits) {
  __lutra_premise(CHOICES_PREMISE);
  x = DOUBLE_OF(__lutra_pin(BITS(x)));
  y = DOUBLE_OF(__lutra_pin(BITS(y)));
  double result = __lutra_math(name, x, y);
  if (single)
    result = (float)result;
  if (result != result) {
    if (x != x || y != y)
      return x != x ? x : y;
    __lutra_errno = EDOM;
    return DOUBLE_OF((habits & POSITIVE_NAN ? 0 : SIGN) | INFINITE | 1ULL << 51);
  }
  if (SIZE(x) < INFINITE && SIZE(y) < INFINITE && (SIZE(result) == INFINITE || habits & DECAYS && result == 0 && x != 0))
    __lutra_errno = ERANGE;
  return result;
}

#define UNARY(name, habits)                                          \
  double name(double x) { return estimate(#name, x, 0, 0, habits); } \
  float name##f(float x) { return estimate(#name, x, 0, 1, habits); }

#define BINARY(name, habits)                                                   \
  double name(double x, double y) { return estimate(#name, x, y, 0, habits); } \
  float name##f(float x, float y) { return estimate(#name, x, y, 1, habits); }

UNARY(sin, PLAIN) UNARY(cos, PLAIN) UNARY(tan, PLAIN)
UNARY(asin, POSITIVE_NAN) UNARY(acos, POSITIVE_NAN) UNARY(atan, PLAIN)
UNARY(sinh, PLAIN) UNARY(cosh, PLAIN) UNARY(tanh, PLAIN) UNARY(asinh, PLAIN) UNARY(acosh, PLAIN) UNARY(atanh, PLAIN)
UNARY(exp, DECAYS) UNARY(exp2, DECAYS) UNARY(exp10, DECAYS) UNARY(expm1, PLAIN)
UNARY(log, PLAIN) UNARY(log2, PLAIN) UNARY(log10, POSITIVE_NAN) UNARY(log1p, PLAIN)
UNARY(cbrt, PLAIN) UNARY(erf, PLAIN) UNARY(erfc, DECAYS)
UNARY(tgamma, DECAYS | POSITIVE_NAN)
BINARY(pow, DECAYS) BINARY(atan2, DECAYS) BINARY(hypot, PLAIN)

int signgam;

/* Gamma is negative at -0, and between each odd negative integer and the next above it. */
static double log_gamma(double x, int single) {
  x = DOUBLE_OF(__lutra_pin(BITS(x)));
  double rest = x < 0 && SIZE(x) < INFINITE ? __lutra_fmod(-x, 2) : 0;
  signgam = BITS(x) == SIGN || rest > 0 && rest < 1 ? -1 : 1;
  return estimate("lgamma", x, 0, single, PLAIN);
}

double lgamma(double x) { return log_gamma(x, 0); }
float lgammaf(float x) { return log_gamma(x, 1); }

void sincos(double x, double *sine, double *cosine) {
  *sine = estimate("sin", x, 0, 0, PLAIN);
  *cosine = estimate("cos", x, 0, 0, PLAIN);
}

void sincosf(float x, float *sine, float *cosine) {
  *sine = estimate("sin", x, 0, 1, PLAIN);
  *cosine = estimate("cos", x, 0, 1, PLAIN);
}

/* Those of <complex.h>. glibc treats the parts near the ends of the range apart. */
static void require_moderate(double re, double im, double least, double most) {
  if (!(__builtin_fabs(re) < most && __builtin_fabs(im) < most) || re != 0 && __builtin_fabs(re) < least || im != 0 && __builtin_fabs(im) < least)
    __lutra_refuse("a complex function of a number this large or this small");
}

#define COMPLEX(suffix, T, single, least, most, most_exponent)                                    \
  T cabs##suffix(T _Complex z) { return estimate("hypot", __real__ z, __imag__ z, single, PLAIN); } \
  T carg##suffix(T _Complex z) { return estimate("atan2", __imag__ z, __real__ z, single, DECAYS); } \
  T _Complex cexp##suffix(T _Complex z) {                                                         \
    require_moderate(__real__ z, 0, 0, most_exponent);                                            \
    require_moderate(0, __imag__ z, 0, most);                                                     \
    T size = estimate("exp", __real__ z, 0, single, PLAIN);                                       \
    T re = estimate("cos", __imag__ z, 0, single, PLAIN), im = estimate("sin", __imag__ z, 0, single, PLAIN); \
    return __builtin_complex(size * re, size * im);                                               \
  }                                                                                               \
  T _Complex csqrt##suffix(T _Complex z) {                                                        \
    T re = __real__ z, im = __imag__ z;                                                           \
    require_moderate(re, im, least, most);                                                        \
    T size = estimate("hypot", re, im, single, PLAIN);                                            \
    T larger = __lutra_sqrt##suffix((size + (T)__builtin_fabs(re)) / 2);                          \
    T smaller = re == 0 ? larger : (T)__builtin_fabs(im) / larger / 2;                            \
    T sign = __builtin_signbit(im) ? -1 : 1;                                                      \
    return re > 0 ? __builtin_complex(larger, sign * smaller) : __builtin_complex(smaller, sign * larger); \
  }

COMPLEX(, double, 0, 1e-300, 1e300, 700)
COMPLEX(f, float, 1, 1e-36, 1e36, 80)
