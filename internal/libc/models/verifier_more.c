/* The rest of SV-COMP's functions. */
#include <lutra/model.h>

void __lutra_symbolic(void *, size_t, const char *);

#define NONDET(name, type, kind) \
  type __VERIFIER_nondet_##name(void) { return (type)__lutra_input(sizeof(type), kind); }

NONDET(_Bool, _Bool, BOOL_INPUT)
NONDET(schar, signed char, SIGNED_INPUT)
NONDET(unsigned_char, unsigned char, UNSIGNED_INPUT)
NONDET(unsigned, unsigned, UNSIGNED_INPUT)
NONDET(unsigned_int, unsigned, UNSIGNED_INPUT)
NONDET(unsigned_long, unsigned long, UNSIGNED_INPUT)
NONDET(longlong, long long, SIGNED_INPUT)
NONDET(ulonglong, u64, UNSIGNED_INPUT)
NONDET(size_t, size_t, UNSIGNED_INPUT)
NONDET(loff_t, long long, SIGNED_INPUT)
NONDET(sector_t, u64, UNSIGNED_INPUT)
NONDET(pthread_t, unsigned long, UNSIGNED_INPUT)
NONDET(u8, unsigned char, UNSIGNED_INPUT)
NONDET(u16, unsigned short, UNSIGNED_INPUT)
NONDET(u32, unsigned, UNSIGNED_INPUT)
NONDET(u64, u64, UNSIGNED_INPUT)

/* An arbitrary number, which points into no object. */
void *__VERIFIER_nondet_pointer(void) { return (void *)(size_t)__lutra_input(sizeof(void *), UNSIGNED_INPUT); }
char *__VERIFIER_nondet_pchar(void) { return (char *)(size_t)__lutra_input(sizeof(char *), UNSIGNED_INPUT); }

float __VERIFIER_nondet_float(void) {
  union { unsigned bits; float value; } input = {__lutra_input(4, FLOAT_INPUT)};
  return input.value;
}

double __VERIFIER_nondet_double(void) {
  union { u64 bits; double value; } input = {__lutra_input(8, FLOAT_INPUT)};
  return input.value;
}

#ifdef __LP64__
unsigned __int128 __VERIFIER_nondet_uint128(void) {
  unsigned __int128 input;
  __lutra_symbolic(&input, sizeof input, "uint128");
  return input;
}

__int128 __VERIFIER_nondet_int128(void) {
  __int128 input;
  __lutra_symbolic(&input, sizeof input, "int128");
  return input;
}
#endif

void __VERIFIER_nondet_memory(void *at, size_t size) { __lutra_symbolic(at, size, "memory"); }

void __lutra_atomic_section(int);
void __VERIFIER_atomic_begin(void) { __lutra_atomic_section(1); }
void __VERIFIER_atomic_end(void) { __lutra_atomic_section(0); }
