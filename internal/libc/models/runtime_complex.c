/* Products and quotients of complex numbers, which the front end turns into these
   calls. They give what gcc's run time gives. A result whose parts are both NaN is
   worked out again, since Annex G of the C standard wants an infinity or a zero
   where an operand is infinite. */
#include <lutra/model.h>

#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52
#define LDBL_MAX 0x1.fffffffffffffffep16383L
#define LDBL_MIN 0x1p-16382L
#define LDBL_EPSILON 0x1p-63L

#define IS_NAN __builtin_isnan
#define IS_INFINITE __builtin_isinf
#define SIGNED_AS(x, size) (__builtin_signbit(x) ? -(size) : (size))
#define SIZE(x) (__builtin_signbit(x) ? -(x) : (x))

/* Makes the infinite parts of an operand 1 and the others 0, with their signs. */
#define DIRECTION(T, re, im) (re = SIGNED_AS(re, (T)!!IS_INFINITE(re)), im = SIGNED_AS(im, (T)!!IS_INFINITE(im)))
#define UNLESS_NAN(T, x) (x = IS_NAN(x) ? SIGNED_AS(x, (T)0) : x)

#define MULTIPLY(name, T)                                                                          \
  void name(T *r, T left_re, T left_im, T right_re, T right_im) {                                  \
    T a = left_re, b = left_im, c = right_re, d = right_im;                                        \
    T ac = a * c, bd = b * d, ad = a * d, bc = b * c;                                              \
    r[0] = ac - bd;                                                                                \
    r[1] = ad + bc;                                                                                \
    if (!(IS_NAN(r[0]) & IS_NAN(r[1])))                                                            \
      return;                                                                                      \
    int left = IS_INFINITE(a) || IS_INFINITE(b), right = IS_INFINITE(c) || IS_INFINITE(d);         \
    if (!(left || right || IS_INFINITE(ac) || IS_INFINITE(bd) || IS_INFINITE(ad) || IS_INFINITE(bc))) \
      return;                                                                                      \
    if (left)                                                                                      \
      DIRECTION(T, a, b);                                                                          \
    if (right)                                                                                     \
      DIRECTION(T, c, d);                                                                          \
    UNLESS_NAN(T, a), UNLESS_NAN(T, b), UNLESS_NAN(T, c), UNLESS_NAN(T, d);                        \
    r[0] = (T)__builtin_inf() * (a * c - b * d);                                                   \
    r[1] = (T)__builtin_inf() * (a * d + b * c);                                                   \
  }

MULTIPLY(__lutra_complex_multiplyf, float)
MULTIPLY(__lutra_complex_multiply, double)

#define RECOVER_QUOTIENT(T)                                                                        \
  if (IS_NAN(r[0]) & IS_NAN(r[1])) {                                                               \
    T infinite = __builtin_inf();                                                                  \
    if (c == 0 && d == 0 && !(IS_NAN(a) && IS_NAN(b))) {                                           \
      r[0] = SIGNED_AS(c, infinite) * a;                                                           \
      r[1] = SIGNED_AS(c, infinite) * b;                                                           \
    } else if ((IS_INFINITE(a) || IS_INFINITE(b)) && SIZE(c) < infinite && SIZE(d) < infinite) {   \
      DIRECTION(T, a, b);                                                                          \
      r[0] = infinite * (a * c + b * d);                                                           \
      r[1] = infinite * (b * c - a * d);                                                           \
    } else if ((IS_INFINITE(c) || IS_INFINITE(d)) && SIZE(a) < infinite && SIZE(b) < infinite) {   \
      DIRECTION(T, c, d);                                                                          \
      r[0] = (T)0 * (a * c + b * d);                                                               \
      r[1] = (T)0 * (b * c - a * d);                                                               \
    }                                                                                              \
  }

/* In double, the plain formula cannot overflow. */
void __lutra_complex_dividef(float *r, float a, float b, float c, float d) {
  double norm = (double)c * c + (double)d * d;
  r[0] = ((double)a * c + (double)b * d) / norm;
  r[1] = ((double)b * c - (double)a * d) / norm;
  RECOVER_QUOTIENT(float)
}

/* Smith's method (Algorithm 116, CACM 1962), which divides through by the larger
   part of the divisor. Operands near the ends of the range are scaled first. */
#define DIVIDE(name, T, LIMIT)                                                                     \
  void name(T *r, T left_re, T left_im, T right_re, T right_im) {                                  \
    T a = left_re, b = left_im, c = right_re, d = right_im;                                        \
    int steep = SIZE(c) < SIZE(d);                                                                 \
    T larger = steep ? SIZE(d) : SIZE(c), moderate = LIMIT##_MAX / 2 * LIMIT##_EPSILON;            \
    if (larger >= LIMIT##_MAX / 2)                                                                 \
      a /= 2, b /= 2, c /= 2, d /= 2, larger /= 2;                                                 \
    int tiny = SIZE(a) < LIMIT##_MIN && SIZE(b) < moderate || SIZE(b) < LIMIT##_MIN && SIZE(a) < moderate; \
    if (larger < LIMIT##_EPSILON || tiny && larger < moderate)                                     \
      a /= LIMIT##_EPSILON, b /= LIMIT##_EPSILON, c /= LIMIT##_EPSILON, d /= LIMIT##_EPSILON;      \
    T ratio = steep ? c / d : d / c, divisor = steep ? c * ratio + d : d * ratio + c;              \
    int normal = SIZE(ratio) > LIMIT##_MIN;                                                        \
    T ar = normal ? a * ratio : steep ? c * (a / d) : d * (a / c);                                 \
    T br = normal ? b * ratio : steep ? c * (b / d) : d * (b / c);                                 \
    r[0] = (steep ? ar + b : br + a) / divisor;                                                    \
    r[1] = (steep ? br - a : b - ar) / divisor;                                                    \
    RECOVER_QUOTIENT(T)                                                                            \
  }

DIVIDE(__lutra_complex_divide, double, DBL)

#if __LDBL_MANT_DIG__ == 64
MULTIPLY(__lutra_complex_multiplyl, long double)
DIVIDE(__lutra_complex_dividel, long double, LDBL)
#endif
