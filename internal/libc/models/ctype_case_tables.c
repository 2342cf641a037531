/* The tables behind glibc's inline tolower and toupper, from -128 to 255. */
#include <lutra/model.h>

#define RUN2(n) n, n + 1
#define RUN4(n) RUN2(n), RUN2(n + 2)
#define RUN8(n) RUN4(n), RUN4(n + 4)
#define RUN26(n) RUN8(n), RUN8(n + 8), RUN8(n + 16), RUN2(n + 24)
#define RUN32(n) RUN8(n), RUN8(n + 8), RUN8(n + 16), RUN8(n + 24)
#define RUN128(n) RUN32(n), RUN32(n + 32), RUN32(n + 64), RUN32(n + 96)

/* Both alphabets map to the one that starts at first. */
#define TABLE(first)                                                           \
  {RUN128(128), [127] = -1, RUN32(0), RUN32(32), '@', RUN26(first), RUN4('['), \
   RUN2('_'), RUN26(first), RUN4('{'), 127, RUN128(128)}

static const int lower[384] = TABLE('a'), upper[384] = TABLE('A');
static const int *const lower_table = lower + 128, *const upper_table = upper + 128;

const int **__ctype_tolower_loc(void) { IN_C_LOCALE(); return (const int **)&lower_table; }
const int **__ctype_toupper_loc(void) { IN_C_LOCALE(); return (const int **)&upper_table; }
