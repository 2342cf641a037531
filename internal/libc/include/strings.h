#ifndef _STRINGS_H
#define _STRINGS_H 1
#include <lutra/base.h>
int strcasecmp(const char *, const char *);
int strncasecmp(const char *, const char *, size_t);
int bcmp(const void *, const void *, size_t);
void bcopy(const void *, void *, size_t);
void bzero(void *, size_t);
char *index(const char *, int), *rindex(const char *, int);
int ffs(int), ffsl(long), ffsll(long long);
#endif
