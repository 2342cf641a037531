/* The functions of <complex.h> that only move parts about. */
#include <lutra/model.h>

#define PARTS(suffix, T)                                                       \
  T creal##suffix(T _Complex z) { return __real__ z; }                         \
  T cimag##suffix(T _Complex z) { return __imag__ z; }                         \
  T _Complex conj##suffix(T _Complex z) { return ~z; }                         \
  T _Complex cproj##suffix(T _Complex z) {                                     \
    if (!__builtin_isinf(__real__ z) && !__builtin_isinf(__imag__ z))          \
      return z;                                                                \
    return __builtin_complex((T)__builtin_inf(), __builtin_signbit(__imag__ z) ? -(T)0 : (T)0); \
  }

PARTS(, double)
PARTS(f, float)
PARTS(l, long double)
