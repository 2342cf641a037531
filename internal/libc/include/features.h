/* Decides which names beyond ISO C the other headers declare. */
#ifndef _FEATURES_H
#define _FEATURES_H 1
#ifdef _GNU_SOURCE
#define __USE_GNU 1
#endif
#if !defined __STRICT_ANSI__ || defined _GNU_SOURCE || defined _DEFAULT_SOURCE || defined _BSD_SOURCE || defined _SVID_SOURCE
#define __USE_MISC 1
#endif
#if defined __USE_MISC || defined _POSIX_C_SOURCE || defined _POSIX_SOURCE || defined _XOPEN_SOURCE
#define __USE_POSIX 1
#endif

/* The names above are generous. What follows is exact, since programs test these macros
   and some functions behave by them: see feature_test_macros(7). */
#if defined _POSIX_C_SOURCE || defined _POSIX_SOURCE
#define __ASKED_FOR_POSIX 1
#endif
#if defined __STRICT_ANSI__ || defined __ASKED_FOR_POSIX || defined _XOPEN_SOURCE || \
    defined _ISOC99_SOURCE || defined _ISOC11_SOURCE || defined _ISOC2X_SOURCE
#define __ASKED_FOR_STANDARD 1
#endif
#if !defined __ASKED_FOR_STANDARD || defined _DEFAULT_SOURCE || defined _GNU_SOURCE || defined _BSD_SOURCE || defined _SVID_SOURCE
#undef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#elif defined __linux__
#define __SIGNAL_RESETS 1
#endif
#ifdef _GNU_SOURCE
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#undef _XOPEN_SOURCE_EXTENDED
#define _XOPEN_SOURCE_EXTENDED 1
#undef _LARGEFILE64_SOURCE
#define _LARGEFILE64_SOURCE 1
#undef _ISOC99_SOURCE
#define _ISOC99_SOURCE 1
#undef _ISOC11_SOURCE
#define _ISOC11_SOURCE 1
#endif
#ifdef _DEFAULT_SOURCE
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#elif !defined __ASKED_FOR_POSIX
#if _XOPEN_SOURCE + 0 >= 700 || !defined _XOPEN_SOURCE && !defined __STRICT_ANSI__
#define _POSIX_C_SOURCE 200809L
#elif _XOPEN_SOURCE + 0 >= 600
#define _POSIX_C_SOURCE 200112L
#elif _XOPEN_SOURCE + 0 >= 500
#define _POSIX_C_SOURCE 199506L
#elif !defined __STRICT_ANSI__
#define _POSIX_C_SOURCE 2
#endif
#endif
#if defined _DEFAULT_SOURCE || !defined __ASKED_FOR_POSIX && defined _POSIX_C_SOURCE
#undef _POSIX_SOURCE
#define _POSIX_SOURCE 1
#endif
#if (defined _REENTRANT || defined _THREAD_SAFE) && _POSIX_C_SOURCE + 0 < 199506L
#undef _POSIX_SOURCE
#undef _POSIX_C_SOURCE
#define _POSIX_SOURCE 1
#define _POSIX_C_SOURCE 199506L
#endif
#if defined __linux__ && !defined _GNU_SOURCE && (_POSIX_C_SOURCE + 0 >= 2 || defined _XOPEN_SOURCE) && \
    (defined __ASKED_FOR_POSIX || defined __STRICT_ANSI__ && !defined _DEFAULT_SOURCE && _XOPEN_SOURCE + 0 < 500)
#define __GETOPT_KEEPS_ORDER 1
#endif

#if defined __i386__ && _TIME_BITS + 0 == 64
#error "a 64-bit time_t on 32-bit x86 needs the installed headers"
#endif
#if defined _FILE_OFFSET_BITS && _FILE_OFFSET_BITS == 64 && !defined __LP64__
#define __USE_FILE_OFFSET64 1
#endif
#ifdef __linux__
#define __GNU_LIBRARY__ 6
#define __GLIBC__ 2
#define __GLIBC_MINOR__ 36
#define __GLIBC_PREREQ(major, minor) ((major) * 1000 + (minor) <= 2036)
#endif
#define __GNUC_PREREQ(major, minor) ((major) * 1000 + (minor) <= __GNUC__ * 1000 + __GNUC_MINOR__)
#define __BEGIN_DECLS
#define __END_DECLS
#define __THROW
#define __NORETURN __attribute__((__noreturn__))
#ifdef __LP64__
#define __WORDSIZE 64
#define __INT64 long
#else
#define __WORDSIZE 32
#define __INT64 long long
#endif
#ifdef __USE_FILE_OFFSET64
#define __OFFSET long long
#else
#define __OFFSET long
#endif
#endif
