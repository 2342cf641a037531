/* The signed integers of exact widths. glibc spells out "signed", which matters to a bit-field
   under -funsigned-bitfields, and newlib does not. */
#ifndef _LUTRA_INTEGERS_H
#define _LUTRA_INTEGERS_H 1
typedef signed char int8_t;
#ifdef __linux__
typedef signed short int16_t;
typedef signed int int32_t;
typedef signed __INT64_TYPE__ int64_t;
#else
typedef short int16_t;
typedef __INT32_TYPE__ int32_t;
typedef __INT64_TYPE__ int64_t;
#endif
#endif
