/* The string functions that models share. The comparisons do not fork. */
#ifndef _LUTRA_STRING_H
#define _LUTRA_STRING_H 1
#include <lutra/model.h>
size_t __lutra_strnlen(const char *, size_t);
int __lutra_strncmp(const char *, const char *, size_t);
int __lutra_memcmp(const void *, const void *, size_t);
char *__lutra_strchr(const char *, int), *__lutra_strrchr(const char *, int);

/* The length of a string, at most limit, as one term. */
size_t __lutra_measure(const char *, size_t limit);

char *__lutra_strerror(int);
const char *__lutra_error_name(int, size_t *length);
#endif
