#include "show.h"
#include <float.h>
#include <math.h>

static const double operands[] = {0, -0.0, 0.3, -0.5, 0.5, 1, -1, 1.5, 2.5, -3.5, 0.49999999999999994, 10, 800, -800, 4503599627370497.0,
    DBL_MAX, DBL_MIN, DBL_TRUE_MIN, INFINITY, -INFINITY, NAN};

/* Exact functions show every bit, and the others nearly all. */
#define SHOW(format, call) ({ errno = 0; __auto_type y = call; int code = errno; printf(" " format "/%d", y, code); })
#define EXACT(name) SHOW("%a", name(x)); SHOW("%a", name##f(x)); SHOW("%La", name##l(x))
#define CLOSE(name) printf(" " #name); SHOW("%.13a", (double)(float)name(x)); SHOW("%.2a", name##f(x))

int main(void) {
  EACH(i, operands) {
    double x = operands[i], whole;
    long double long_whole;
    int exponent;
    printf("%a:", x);
    EXACT(fabs); EXACT(floor); EXACT(ceil); EXACT(trunc); EXACT(round); EXACT(rint); EXACT(nearbyint);
    SHOW("%a", modf(x, &whole)); SHOW("%La", modfl(x, &long_whole)); SHOW("%a", frexp(x, &exponent)); printf(" %a %La %d", whole, long_whole, exponent);
    SHOW("%La", frexpl(x, &exponent)); SHOW("%d", ilogb(x)); SHOW("%a", logb(x)); SHOW("%a", sqrt(x)); SHOW("%a", sqrtf(x));
    SHOW("%a", ldexp(x, -3)); SHOW("%a", ldexpf(x, 120)); SHOW("%La", ldexpl(x, -16440)); SHOW("%La", ldexpl(x, 16380));
    printf(" %d %d %d %d %d %d\n", fpclassify(x), fpclassify((float)x), fpclassify((long double)x), isinf(x), !isnan(x), !signbit(x));
    if (fabs(x) < 1e9) printf("%ld %lld %ld\n", lround(x), llrint(x), lroundl(x));
    CLOSE(exp); CLOSE(exp2); CLOSE(expm1); CLOSE(log); CLOSE(log2); CLOSE(log10); CLOSE(log1p); CLOSE(cbrt); puts("");
    CLOSE(sin); CLOSE(cos); CLOSE(tan); CLOSE(asin); CLOSE(acos); CLOSE(atan); puts("");
    CLOSE(sinh); CLOSE(cosh); CLOSE(tanh); CLOSE(asinh); CLOSE(acosh); CLOSE(atanh); CLOSE(erf); CLOSE(tgamma); CLOSE(lgamma); puts("");
    static const double others[] = {0, -2, 0.75, 3, INFINITY, NAN};
    EACH(k, others) {
      double z = others[k];
      SHOW("%a", pow(x, z)); SHOW("%a", atan2(x, z)); SHOW("%.11a", hypot(x, z)); SHOW("%a", fmod(x, z)); SHOW("%a", remainder(x, z));
      SHOW("%a", copysign(x, z)); SHOW("%a", fdim(x, z)); SHOW("%a", nextafter(x, z)); SHOW("%a", nextafterf(x, z));
      if (x != z) { SHOW("%a", fmax(x, z)); SHOW("%a", fminf(x, z)); }
      puts("");
    }
  }
}
