/* The functions of a long double whose results are exact. */
#include <lutra/floats.h>

#if __LDBL_MANT_DIG__ == 64
enum { NEGATIVE = 0x8000, TOP = 0x7fff, BIAS = 16383 };

static int classify(long double x) {
  union extended n = {x};
  int biased = n.top & TOP, leading = n.significand >> 63;
  int ordinary = SELECT(biased == TOP, FP_NAN + (n.significand == SIGN), SELECT(leading, (int)FP_NORMAL, (int)FP_NAN));
  return SELECT(biased == 0, FP_ZERO + (n.significand != 0) + leading, ordinary);
}

static int sign_of(long double x) { return (union extended){x}.top & NEGATIVE; }

static long double with_sign(long double x, int sign) {
  union extended n = {x};
  n.top = n.top & TOP | sign;
  return n.value;
}

int __fpclassifyl(long double x) { return classify(x); }
int __isnanl(long double x) { return classify(x) == FP_NAN; }
int isnanl(long double x) { return classify(x) == FP_NAN; }
int __finitel(long double x) { return classify(x) >= FP_ZERO; }
int __isinfl(long double x) { return (classify(x) == FP_INFINITE) * (1 - (sign_of(x) >> 14)); }
int isinfl(long double x) { return (classify(x) == FP_INFINITE) * (1 - (sign_of(x) >> 14)); }
int __signbitl(long double x) { return sign_of(x) != 0; }
long double fabsl(long double x) { return with_sign(x, 0); }
long double copysignl(long double x, long double y) { return with_sign(x, sign_of(y)); }
long double fmaxl(long double x, long double y) { return x > y || y != y ? x : y; }
long double fminl(long double x, long double y) { return x < y || y != y ? x : y; }

static long double whole_part(long double x) {
  union extended n = {x};
  int exponent = (n.top & TOP) - BIAS;
  n.significand &= SELECT(exponent < 0, 0ULL, ~0ULL << SELECT(IN_RANGE(exponent, 0, 63), 63 - exponent, 0));
  n.top &= SELECT(exponent < 0, (int)NEGATIVE, NEGATIVE | TOP);
  return n.value;
}

/* Rounds away from zero if outward, and otherwise towards it. */
static long double to_whole(long double x, int outward) {
  long double part = whole_part(x);
  return outward && part != x ? part + with_sign(1, sign_of(x)) : part;
}

static long double nearest(long double x) { return to_whole(x, with_sign(x - whole_part(x), 0) >= 0.5L); }

static long double nearest_even(long double x) {
  long double size = with_sign(x, 0);
  return size < 0x1p63L ? with_sign(size + 0x1p63L - 0x1p63L, sign_of(x)) : x;
}

long double truncl(long double x) { return whole_part(x); }
long double floorl(long double x) { return to_whole(x, sign_of(x)); }
long double ceill(long double x) { return to_whole(x, !sign_of(x)); }
long double roundl(long double x) { return nearest(x); }
long lroundl(long double x) { return nearest(x); }
long long llroundl(long double x) { return nearest(x); }
long double rintl(long double x) { return nearest_even(x); }
long double nearbyintl(long double x) { return nearest_even(x); }
long lrintl(long double x) { return nearest_even(x); }
long long llrintl(long double x) { return nearest_even(x); }

long double modfl(long double x, long double *integral) {
  *integral = whole_part(x);
  return with_sign(*integral == x ? 0 : x - *integral, sign_of(x));
}

static long double split(long double x, int *exponent) {
  int kind = classify(x), shift = kind == FP_SUBNORMAL ? 64 : 0;
  *exponent = 0;
  if (kind < FP_SUBNORMAL)
    return x;
  union extended n = {shift ? x * 0x1p64L : x};
  *exponent = (n.top & TOP) - (BIAS - 1) - shift;
  n.top = n.top & NEGATIVE | BIAS - 1;
  return n.value;
}

/* One multiplication does any rounding, overflow or underflow. */
static long double scale(long double x, int by) {
  if (classify(x) < FP_SUBNORMAL)
    return x;
  int exponent;
  union extended n = {split(x, &exponent)};
  long long biased = (long long)exponent + by + BIAS - 1;
  long double last = biased >= TOP ? 2 : biased < 1 ? 0x1p-128L : 1;
  n.top = n.top & NEGATIVE | (biased >= TOP ? TOP - 1 : biased >= 1 ? biased : biased > -128 ? biased + 128 : 1);
  long double result = n.value * last;
  if (classify(result) < FP_SUBNORMAL)
    __lutra_errno = ERANGE;
  return result;
}

long double frexpl(long double x, int *exponent) { return split(x, exponent); }
long double ldexpl(long double x, int by) { return scale(x, by); }
long double scalbnl(long double x, int by) { return scale(x, by); }
#else
/* Where long double is double, so are its functions. Where it has 128 bits, converting an
   argument gives the path up. */
#define AS_DOUBLE(result, name) \
  result name(double);          \
  result name##l(long double x) { return name(x); }
#define ROUNDS_AS_DOUBLE(name) \
  double name(double);         \
  long double name##l(long double x) { return name(x); }
#define AS_DOUBLE_WITH(name, second, inner) \
  double name(double, inner);               \
  long double name##l(long double x, second y) { return name(x, (inner)y); }

AS_DOUBLE(int, __fpclassify) AS_DOUBLE(int, __isnan) AS_DOUBLE(int, __finite) AS_DOUBLE(int, __isinf) AS_DOUBLE(int, __signbit)
int isnanl(long double x) { return __isnan(x); }
int isinfl(long double x) { return __isinf(x); }
AS_DOUBLE(long, lround) AS_DOUBLE(long, lrint) AS_DOUBLE(long long, llround) AS_DOUBLE(long long, llrint)
ROUNDS_AS_DOUBLE(fabs) ROUNDS_AS_DOUBLE(trunc) ROUNDS_AS_DOUBLE(floor) ROUNDS_AS_DOUBLE(ceil)
ROUNDS_AS_DOUBLE(round) ROUNDS_AS_DOUBLE(rint) ROUNDS_AS_DOUBLE(nearbyint)
AS_DOUBLE_WITH(copysign, long double, double) AS_DOUBLE_WITH(fmax, long double, double) AS_DOUBLE_WITH(fmin, long double, double)
AS_DOUBLE_WITH(modf, long double *, double *) AS_DOUBLE_WITH(frexp, int *, int *)
AS_DOUBLE_WITH(ldexp, int, int) AS_DOUBLE_WITH(scalbn, int, int)
#endif
