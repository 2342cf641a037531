#ifndef _STDIO_EXT_H
#define _STDIO_EXT_H 1
#include <stdio.h>
#define FSETLOCKING_QUERY 0
#define FSETLOCKING_INTERNAL 1
#define FSETLOCKING_BYCALLER 2
size_t __fpending(FILE *), __fbufsize(FILE *);
int __freadable(FILE *), __fwritable(FILE *), __freading(FILE *), __fwriting(FILE *), __flbf(FILE *);
int __fsetlocking(FILE *, int);
void __fpurge(FILE *);
#endif
