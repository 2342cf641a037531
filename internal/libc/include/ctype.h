#ifndef _CTYPE_H
#define _CTYPE_H 1
#include <features.h>
int isalnum(int), isalpha(int), isblank(int), iscntrl(int), isdigit(int), isgraph(int);
int islower(int), isprint(int), ispunct(int), isspace(int), isupper(int), isxdigit(int);
int tolower(int), toupper(int);
#ifdef __USE_POSIX
int isascii(int), toascii(int), _tolower(int), _toupper(int);
#endif
#endif
