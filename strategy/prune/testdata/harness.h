#include <stdlib.h>

int __VERIFIER_nondet_int(void);
unsigned char __VERIFIER_nondet_uchar(void);
void __VERIFIER_assume(int);
#define any_int __VERIFIER_nondet_int
#define any_byte __VERIFIER_nondet_uchar
#define assume __VERIFIER_assume

static int sink;

/* Pruning looks at a state where it is about to fork. */
static void crossroads(void) {
  if (any_int())
    sink = 0;
}

/* Each of the two runs first under some strategy, or with -DSWAP. */
#ifdef SWAP
#define either(a, b) if (any_int()) { b; } else { a; } crossroads()
#else
#define either(a, b) if (any_int()) { a; } else { b; } crossroads()
#endif
