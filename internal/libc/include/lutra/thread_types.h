/* The objects of synchronisation, with glibc's sizes. Their insides are the models'. */
#ifndef _LUTRA_THREAD_TYPES_H
#define _LUTRA_THREAD_TYPES_H 1
#if defined __aarch64__
#define __LUTRA_WORDS(narrow, wide, aarch64) (aarch64)
#elif defined __LP64__
#define __LUTRA_WORDS(narrow, wide, aarch64) (wide)
#else
#define __LUTRA_WORDS(narrow, wide, aarch64) (narrow)
#endif
#define __LUTRA_OPAQUE(narrow, wide, aarch64) \
  union { int __words[__LUTRA_WORDS(narrow, wide, aarch64)]; long __align; }
#endif
