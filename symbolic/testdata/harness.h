#include <lutra.h>
#include <stdlib.h>
#include <string.h>

int __VERIFIER_nondet_int(void);
unsigned char __VERIFIER_nondet_uchar(void);
#define any_int __VERIFIER_nondet_int
#define any_byte __VERIFIER_nondet_uchar

static volatile int sink;
