/* The functions of <math.h> that only look at or set bits. Each is one term. */
#include <lutra/floats.h>

#define FUNCTIONS(type, f, word, bits, number, sign, infinite, least_normal)                                   \
  type fabs##f(type x) { return number(bits(x) & ~sign); }                                                     \
  type copysign##f(type x, type y) { return number(bits(x) & ~sign | bits(y) & sign); }                        \
  int __signbit##f(type x) { return (bits(x) & sign) != 0; }                                                   \
  int __isnan##f(type x) { return (bits(x) & ~sign) > infinite; }                                              \
  int isnan##f(type x) { return (bits(x) & ~sign) > infinite; }                                                \
  int __finite##f(type x) { return (bits(x) & ~sign) < infinite; }                                             \
  int finite##f(type x) { return (bits(x) & ~sign) < infinite; }                                               \
  int __isinf##f(type x) { return (bits(x) == infinite) - (bits(x) == (sign | infinite)); }                    \
  int isinf##f(type x) { return (bits(x) == infinite) - (bits(x) == (sign | infinite)); }                      \
  int __fpclassify##f(type x) {                                                                                \
    word size = bits(x) & ~sign;                                                                               \
    return SELECT(size >= infinite, FP_NAN + (size == infinite), FP_ZERO + (size > 0) + (size >= least_normal)); \
  }                                                                                                            \
  type fmax##f(type x, type y) { return number(SELECT((x > y) | (y != y), bits(x), bits(y))); }                \
  type fmin##f(type x, type y) { return number(SELECT((x < y) | (y != y), bits(x), bits(y))); }                \
  type fdim##f(type x, type y) {                                                                               \
    word difference = SELECT(x <= y, (word)0, bits(x - y));                                                    \
    int overflows = (difference == infinite) & (bits(x) != infinite) & (bits(y) != (sign | infinite));         \
    __lutra_errno = SELECT(overflows, ERANGE, __lutra_errno);                                                  \
    return number(difference);                                                                                 \
  }                                                                                                            \
  type nextafter##f(type x, type y) {                                                                          \
    word next = SELECT(x == 0, bits(y) & sign | 1, bits(x) + SELECT((x < y) == (x > 0), (word)1, (word)-1));   \
    int moves = (x < y) | (x > y), extreme = ((next & ~sign) == infinite) | ((next & ~sign) < least_normal);   \
    __lutra_errno = SELECT(moves & extreme & (x != 0), ERANGE, __lutra_errno);                                 \
    return number(SELECT(moves, next, SELECT(x == y, bits(y), bits(x + y))));                                  \
  }                                                                                                            \
  type nan##f(const char *payload) {                                                                           \
    if (*payload)                                                                                              \
      __lutra_refuse("a NaN with a payload");                                                                  \
    return number(infinite | least_normal >> 1);                                                               \
  }

FUNCTIONS(double, , u64, BITS, DOUBLE_OF, SIGN, INFINITE, 1ULL << 52)
FUNCTIONS(float, f, unsigned, FLOAT_BITS, FLOAT_OF, FLOAT_SIGN, FLOAT_INFINITE, 1U << 23)
