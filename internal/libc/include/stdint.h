#ifndef _STDINT_H
#define _STDINT_H 1
#include <features.h>
#include <lutra/integers.h>
typedef int8_t int_least8_t;
typedef int16_t int_least16_t;
typedef int32_t int_least32_t;
typedef int64_t int_least64_t, int_fast64_t, intmax_t;
typedef __INT_FAST8_TYPE__ int_fast8_t;
typedef __INT_FAST16_TYPE__ int_fast16_t, int_fast32_t;
typedef __PTRDIFF_TYPE__ intptr_t;
typedef unsigned char uint8_t, uint_least8_t;
typedef unsigned short uint16_t, uint_least16_t;
typedef __UINT32_TYPE__ uint32_t, uint_least32_t;
typedef __UINT64_TYPE__ uint64_t, uint_least64_t, uint_fast64_t, uintmax_t;
typedef __UINT_FAST8_TYPE__ uint_fast8_t;
typedef __UINT_FAST16_TYPE__ uint_fast16_t, uint_fast32_t;
typedef __SIZE_TYPE__ uintptr_t;
#define INT8_C(n) n
#define INT16_C(n) n
#define UINT8_C(n) n
#define UINT16_C(n) n
#if defined __linux__ || defined __LP64__
#define INT32_C(n) n
#define UINT32_C(n) n##U
#else
#define INT32_C(n) n##L
#define UINT32_C(n) n##UL
#endif
#ifdef __LP64__
#define INT64_C(n) n##L
#define UINT64_C(n) n##UL
#define INTMAX_C(n) n##L
#define UINTMAX_C(n) n##UL
#define INTPTR_MAX INT64_MAX
#define UINTPTR_MAX UINT64_MAX
#else
#define INT64_C(n) n##LL
#define UINT64_C(n) n##ULL
#define INTMAX_C(n) n##LL
#define UINTMAX_C(n) n##ULL
#define INTPTR_MAX 2147483647
#define UINTPTR_MAX 4294967295U
#endif
#define INT8_MIN (-128)
#define INT16_MIN (-32767 - 1)
#define INT32_MIN (-INT32_MAX - 1)
#define INT64_MIN (-INT64_MAX - 1)
#define INT8_MAX 127
#define INT16_MAX 32767
#define INT32_MAX INT32_C(2147483647)
#define INT64_MAX INT64_C(9223372036854775807)
#define UINT8_MAX 255
#define UINT16_MAX 65535
#define UINT32_MAX UINT32_C(4294967295)
#define UINT64_MAX UINT64_C(18446744073709551615)
#define INTPTR_MIN (-INTPTR_MAX - 1)
#define INTMAX_MIN INT64_MIN
#define INTMAX_MAX INT64_MAX
#define UINTMAX_MAX UINT64_MAX
#define PTRDIFF_MIN INTPTR_MIN
#define PTRDIFF_MAX INTPTR_MAX
#define SIZE_MAX UINTPTR_MAX
#define SIG_ATOMIC_MIN (-SIG_ATOMIC_MAX - 1)
#define SIG_ATOMIC_MAX 2147483647
#define WCHAR_MAX __WCHAR_MAX__
#define WCHAR_MIN __WCHAR_MIN__
#define WINT_MIN 0U
#define WINT_MAX 4294967295U
#define INT_LEAST8_MIN INT8_MIN
#define INT_LEAST8_MAX INT8_MAX
#define UINT_LEAST8_MAX UINT8_MAX
#define INT_LEAST16_MIN INT16_MIN
#define INT_LEAST16_MAX INT16_MAX
#define UINT_LEAST16_MAX UINT16_MAX
#define INT_LEAST32_MIN INT32_MIN
#define INT_LEAST32_MAX INT32_MAX
#define UINT_LEAST32_MAX UINT32_MAX
#define INT_LEAST64_MIN INT64_MIN
#define INT_LEAST64_MAX INT64_MAX
#define UINT_LEAST64_MAX UINT64_MAX
#define INT_FAST8_MIN (-INT_FAST8_MAX - 1)
#define INT_FAST8_MAX __INT_FAST8_MAX__
#define UINT_FAST8_MAX __UINT_FAST8_MAX__
#define INT_FAST16_MIN (-INT_FAST16_MAX - 1)
#define INT_FAST16_MAX __INT_FAST16_MAX__
#define UINT_FAST16_MAX __UINT_FAST16_MAX__
#define INT_FAST32_MIN (-INT_FAST32_MAX - 1)
#define INT_FAST32_MAX __INT_FAST32_MAX__
#define UINT_FAST32_MAX __UINT_FAST32_MAX__
#define INT_FAST64_MIN INT64_MIN
#define INT_FAST64_MAX INT64_MAX
#define UINT_FAST64_MAX UINT64_MAX
#if defined __USE_GNU || __STDC_VERSION__ > 201710L
#define INT8_WIDTH 8
#define INT_LEAST8_WIDTH 8
#define INT_FAST8_WIDTH __INT_FAST8_WIDTH__
#define INT16_WIDTH 16
#define INT_LEAST16_WIDTH 16
#define INT_FAST16_WIDTH __INT_FAST16_WIDTH__
#define INT32_WIDTH 32
#define INT_LEAST32_WIDTH 32
#define INT_FAST32_WIDTH __INT_FAST32_WIDTH__
#define INT64_WIDTH 64
#define INT_LEAST64_WIDTH 64
#define INT_FAST64_WIDTH __INT_FAST64_WIDTH__
#define INTPTR_WIDTH __INTPTR_WIDTH__
#define INTMAX_WIDTH __INTMAX_WIDTH__
#define UINT8_WIDTH 8
#define UINT_LEAST8_WIDTH 8
#define UINT_FAST8_WIDTH __INT_FAST8_WIDTH__
#define UINT16_WIDTH 16
#define UINT_LEAST16_WIDTH 16
#define UINT_FAST16_WIDTH __INT_FAST16_WIDTH__
#define UINT32_WIDTH 32
#define UINT_LEAST32_WIDTH 32
#define UINT_FAST32_WIDTH __INT_FAST32_WIDTH__
#define UINT64_WIDTH 64
#define UINT_LEAST64_WIDTH 64
#define UINT_FAST64_WIDTH __INT_FAST64_WIDTH__
#define UINTPTR_WIDTH __INTPTR_WIDTH__
#define UINTMAX_WIDTH __INTMAX_WIDTH__
#define PTRDIFF_WIDTH __PTRDIFF_WIDTH__
#define SIG_ATOMIC_WIDTH __SIG_ATOMIC_WIDTH__
#define SIZE_WIDTH __SIZE_WIDTH__
#define WCHAR_WIDTH __WCHAR_WIDTH__
#define WINT_WIDTH __WINT_WIDTH__
#endif
#endif
