/* Decides which names beyond ISO C the other headers declare. */
#ifndef _FEATURES_H
#define _FEATURES_H 1
#ifdef _GNU_SOURCE
#define __USE_GNU 1
#endif
#if !defined __STRICT_ANSI__ || defined _GNU_SOURCE || defined _DEFAULT_SOURCE || defined _BSD_SOURCE
#define __USE_MISC 1
#endif
#if defined __USE_MISC || defined _POSIX_C_SOURCE || defined _POSIX_SOURCE || defined _XOPEN_SOURCE
#define __USE_POSIX 1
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
