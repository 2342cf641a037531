#ifndef _ERR_H
#define _ERR_H 1
#include <features.h>
void warn(const char *, ...), vwarn(const char *, __builtin_va_list);
void warnx(const char *, ...), vwarnx(const char *, __builtin_va_list);
void err(int, const char *, ...) __NORETURN;
void errx(int, const char *, ...) __NORETURN;
void verr(int, const char *, __builtin_va_list) __NORETURN;
void verrx(int, const char *, __builtin_va_list) __NORETURN;
#endif
