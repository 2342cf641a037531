#ifndef _MATH_H
#define _MATH_H 1
#include <features.h>
typedef float float_t;
typedef double double_t;
#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-2147483647 - 1)
#define FP_ILOGBNAN (-2147483647 - 1)
#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling (MATH_ERRNO | MATH_ERREXCEPT)
#define __BY_WIDTH(name, x) (sizeof(x) == 4 ? name##f(x) : sizeof(x) == 8 ? name(x) : name##l(x))
#define fpclassify(x) __BY_WIDTH(__fpclassify, x)
#define isnan(x) __BY_WIDTH(__isnan, x)
#define isinf(x) __BY_WIDTH(__isinf, x)
#define isfinite(x) __BY_WIDTH(__finite, x)
#define signbit(x) __builtin_signbit(x)
#define isnormal(x) (fpclassify(x) == FP_NORMAL)
#define isgreater(x, y) ((x) > (y))
#define isgreaterequal(x, y) ((x) >= (y))
#define isless(x, y) ((x) < (y))
#define islessequal(x, y) ((x) <= (y))
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)
#ifdef __USE_MISC
extern int signgam;
#endif
double acos(double), asin(double), atan(double), cos(double), sin(double), tan(double), acosh(double);
double asinh(double), atanh(double), cosh(double), sinh(double), tanh(double), exp(double), exp2(double);
double expm1(double), log(double), log10(double), log1p(double), log2(double), logb(double), cbrt(double);
double sqrt(double), erf(double), erfc(double), lgamma(double), tgamma(double), fabs(double), ceil(double);
double floor(double), nearbyint(double), rint(double), round(double), trunc(double), atan2(double, double);
double hypot(double, double), pow(double, double), fmod(double, double), remainder(double, double);
double copysign(double, double), nextafter(double, double), fdim(double, double), fmax(double, double);
double fmin(double, double), frexp(double, int *), ldexp(double, int), scalbn(double, int);
double modf(double, double *), fma(double, double, double), nan(const char *);
int ilogb(double), __fpclassify(double), __isnan(double), __isinf(double), __finite(double), __signbit(double);
long lround(double), lrint(double);
long long llround(double), llrint(double);
float acosf(float), asinf(float), atanf(float), cosf(float), sinf(float), tanf(float), acoshf(float);
float asinhf(float), atanhf(float), coshf(float), sinhf(float), tanhf(float), expf(float), exp2f(float);
float expm1f(float), logf(float), log10f(float), log1pf(float), log2f(float), logbf(float), cbrtf(float);
float sqrtf(float), erff(float), erfcf(float), lgammaf(float), tgammaf(float), fabsf(float), ceilf(float);
float floorf(float), nearbyintf(float), rintf(float), roundf(float), truncf(float), atan2f(float, float);
float hypotf(float, float), powf(float, float), fmodf(float, float), remainderf(float, float);
float copysignf(float, float), nextafterf(float, float), fdimf(float, float), fmaxf(float, float);
float fminf(float, float), frexpf(float, int *), ldexpf(float, int), scalbnf(float, int), modff(float, float *);
float fmaf(float, float, float), nanf(const char *);
int ilogbf(float), __fpclassifyf(float), __isnanf(float), __isinff(float), __finitef(float), __signbitf(float);
long lroundf(float), lrintf(float);
long long llroundf(float), llrintf(float);
long double acosl(long double), asinl(long double), atanl(long double), cosl(long double), sinl(long double);
long double tanl(long double), acoshl(long double), asinhl(long double), atanhl(long double), coshl(long double);
long double sinhl(long double), tanhl(long double), expl(long double), exp2l(long double), expm1l(long double);
long double logl(long double), log10l(long double), log1pl(long double), log2l(long double), logbl(long double);
long double cbrtl(long double), sqrtl(long double), erfl(long double), erfcl(long double), lgammal(long double);
long double tgammal(long double), fabsl(long double), ceill(long double), floorl(long double);
long double nearbyintl(long double), rintl(long double), roundl(long double), truncl(long double);
long double atan2l(long double, long double), hypotl(long double, long double), powl(long double, long double);
long double fmodl(long double, long double), remainderl(long double, long double);
long double copysignl(long double, long double), nextafterl(long double, long double);
long double fdiml(long double, long double), fmaxl(long double, long double), fminl(long double, long double);
long double frexpl(long double, int *), ldexpl(long double, int), scalbnl(long double, int);
long double modfl(long double, long double *), fmal(long double, long double, long double), nanl(const char *);
int ilogbl(long double), __fpclassifyl(long double), __isnanl(long double), __isinfl(long double);
int __finitel(long double), __signbitl(long double);
long lroundl(long double), lrintl(long double);
long long llroundl(long double), llrintl(long double);
#ifdef __USE_POSIX
#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476
#endif
#ifdef __USE_MISC
int finite(double), finitef(float);
#endif
#ifdef __USE_GNU
double exp10(double);
float exp10f(float);
void sincos(double, double *, double *), sincosf(float, float *, float *);
#endif
#endif
