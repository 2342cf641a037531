/* The saturating intrinsics of the ARM C Language Extensions, for which CMSIS includes this
   header. The others are not declared, and so have no body. */
#ifndef _ARM_ACLE_H
#define _ARM_ACLE_H 1
#include <stdint.h>

static __inline__ int32_t __lutra_clamp(int64_t x, int64_t low, int64_t high) { return x < low ? low : x > high ? high : x; }

#define __ssat(x, bits) __lutra_clamp((int32_t)(x), -(1LL << ((bits)-1)), (1LL << ((bits)-1)) - 1)
#define __usat(x, bits) ((uint32_t)__lutra_clamp((int32_t)(x), 0, (1LL << (bits)) - 1))
#define __qadd(x, y) __lutra_clamp((int64_t)(int32_t)(x) + (int32_t)(y), INT32_MIN, INT32_MAX)
#define __qsub(x, y) __lutra_clamp((int64_t)(int32_t)(x) - (int32_t)(y), INT32_MIN, INT32_MAX)
#endif
