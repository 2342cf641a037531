/* The input functions that SV-COMP harnesses call most. */
#include <lutra/model.h>

_Bool __VERIFIER_nondet_bool(void) { return __lutra_input(1, BOOL_INPUT); }
char __VERIFIER_nondet_char(void) { return __lutra_input(1, SIGNED_INPUT); }
unsigned char __VERIFIER_nondet_uchar(void) { return __lutra_input(1, UNSIGNED_INPUT); }
short __VERIFIER_nondet_short(void) { return __lutra_input(2, SIGNED_INPUT); }
unsigned short __VERIFIER_nondet_ushort(void) { return __lutra_input(2, UNSIGNED_INPUT); }
int __VERIFIER_nondet_int(void) { return __lutra_input(4, SIGNED_INPUT); }
unsigned __VERIFIER_nondet_uint(void) { return __lutra_input(4, UNSIGNED_INPUT); }
long __VERIFIER_nondet_long(void) { return __lutra_input(sizeof(long), SIGNED_INPUT); }
unsigned long __VERIFIER_nondet_ulong(void) { return __lutra_input(sizeof(long), UNSIGNED_INPUT); }

void __VERIFIER_assume(int holds) { __lutra_assume(holds); }
