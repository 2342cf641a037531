#ifndef _STDDEF_H
#define _STDDEF_H 1
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __WCHAR_TYPE__ wchar_t;
typedef struct {
  long long __integer __attribute__((__aligned__(8)));
  long double __floating __attribute__((__aligned__(__alignof__(long double))));
#ifdef __i386__
  char __quadruple[16] __attribute__((__aligned__(16)));
#endif
} max_align_t;
#define offsetof(type, member) __builtin_offsetof(type, member)
#endif
#undef NULL
#define NULL ((void *)0)
/* The host's headers ask for single names this way. */
#ifdef __need_wint_t
typedef __WINT_TYPE__ wint_t;
#endif
#undef __need_wint_t
#undef __need_size_t
#undef __need_ptrdiff_t
#undef __need_wchar_t
#undef __need_NULL
