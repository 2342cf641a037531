/* The x87's 80-bit floats, for the run time that computes with long double. */
#ifndef _LUTRA_X87_H
#define _LUTRA_X87_H 1
#include <lutra/model.h>

typedef struct {
  u64 significand; /* with its leading bit */
  unsigned short top; /* the sign, and the exponent plus BIAS */
} x87;

enum { BIAS = 16383, SPECIAL = 0x7fff, SIGN = 0x8000 };
#define LEADING (1ULL << 63)
#define QUIET (1ULL << 62)
#define IS_SPECIAL(x) (((x)->top & SPECIAL) == SPECIAL)
#define IS_NAN(x) (IS_SPECIAL(x) & ((x)->significand << 1 != 0))

/* A finite number, high.low times 2 to the power of exponent - 63. The last bit
   of low also stands for any that have been shifted out. */
typedef struct {
  u64 high, low;
  int exponent, negative;
} exact;

void __lutra_x87_unpack(exact *, const x87 *);
void __lutra_x87_shift(exact *, int count);
void __lutra_x87_round(x87 *, exact *);
void __lutra_x87_set(x87 *, u64 significand, int top);
#endif
