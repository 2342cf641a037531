/* Floating-point numbers as bits. */
#ifndef _LUTRA_FLOATS_H
#define _LUTRA_FLOATS_H 1
#include <lutra/errors.h>
#include <lutra/model.h>

#define BITS(x) ((union { double value; u64 bits; }){x}.bits)
#define DOUBLE_OF(n) ((union { u64 bits; double value; }){n}.value)
#define FLOAT_BITS(x) ((union { float value; unsigned bits; }){x}.bits)
#define FLOAT_OF(n) ((union { unsigned bits; float value; }){n}.value)

#define SIGN 0x8000000000000000
#define INFINITE 0x7ff0000000000000
#define FLOAT_SIGN 0x80000000
#define FLOAT_INFINITE 0x7f800000

/* The significand of a long double has its leading bit; top is the sign and the exponent. */
union extended {
  long double value;
  struct {
    u64 significand;
    unsigned short top;
  };
};

enum { FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL, FP_NORMAL };

double __lutra_math(const char *, double, double);
double __lutra_sqrt(double), __lutra_fmod(double, double);
float __lutra_sqrtf(float), __lutra_fmodf(float, float);
#endif
