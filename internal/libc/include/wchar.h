#ifndef _WCHAR_H
#define _WCHAR_H 1
#include <lutra/base.h>
typedef __WCHAR_TYPE__ wchar_t;
typedef unsigned wint_t;
typedef struct {
  int __count;
  unsigned __value;
} mbstate_t;
typedef struct _IO_FILE FILE;
struct tm;
#define WEOF 0xffffffffu
#ifndef WCHAR_MAX
#define WCHAR_MAX __WCHAR_MAX__
#define WCHAR_MIN __WCHAR_MIN__
#endif
wint_t btowc(int);
int wctob(wint_t), mbsinit(const mbstate_t *);
size_t mbrlen(const char *, size_t, mbstate_t *), mbrtowc(wchar_t *, const char *, size_t, mbstate_t *);
size_t wcrtomb(char *, wchar_t, mbstate_t *);
size_t mbsrtowcs(wchar_t *, const char **, size_t, mbstate_t *), wcsrtombs(char *, const wchar_t **, size_t, mbstate_t *);
size_t wcslen(const wchar_t *), wcsspn(const wchar_t *, const wchar_t *), wcscspn(const wchar_t *, const wchar_t *);
size_t wcsxfrm(wchar_t *, const wchar_t *, size_t), wcsftime(wchar_t *, size_t, const wchar_t *, const struct tm *);
wchar_t *wcscpy(wchar_t *, const wchar_t *), *wcsncpy(wchar_t *, const wchar_t *, size_t);
wchar_t *wcscat(wchar_t *, const wchar_t *), *wcsncat(wchar_t *, const wchar_t *, size_t);
wchar_t *wcschr(const wchar_t *, wchar_t), *wcsrchr(const wchar_t *, wchar_t);
wchar_t *wcspbrk(const wchar_t *, const wchar_t *), *wcsstr(const wchar_t *, const wchar_t *);
wchar_t *wcstok(wchar_t *, const wchar_t *, wchar_t **);
int wcscmp(const wchar_t *, const wchar_t *), wcsncmp(const wchar_t *, const wchar_t *, size_t);
int wcscoll(const wchar_t *, const wchar_t *), wmemcmp(const wchar_t *, const wchar_t *, size_t);
wchar_t *wmemcpy(wchar_t *, const wchar_t *, size_t), *wmemmove(wchar_t *, const wchar_t *, size_t);
wchar_t *wmemset(wchar_t *, wchar_t, size_t), *wmemchr(const wchar_t *, wchar_t, size_t);
long wcstol(const wchar_t *, wchar_t **, int);
unsigned long wcstoul(const wchar_t *, wchar_t **, int);
long long wcstoll(const wchar_t *, wchar_t **, int);
unsigned long long wcstoull(const wchar_t *, wchar_t **, int);
double wcstod(const wchar_t *, wchar_t **);
int wprintf(const wchar_t *, ...), fwprintf(FILE *, const wchar_t *, ...), swprintf(wchar_t *, size_t, const wchar_t *, ...);
int vwprintf(const wchar_t *, __builtin_va_list), vfwprintf(FILE *, const wchar_t *, __builtin_va_list);
int vswprintf(wchar_t *, size_t, const wchar_t *, __builtin_va_list);
int wscanf(const wchar_t *, ...), fwscanf(FILE *, const wchar_t *, ...), swscanf(const wchar_t *, const wchar_t *, ...);
int fwide(FILE *, int), fputws(const wchar_t *, FILE *);
wint_t fgetwc(FILE *), getwc(FILE *), getwchar(void), ungetwc(wint_t, FILE *);
wint_t fputwc(wchar_t, FILE *), putwc(wchar_t, FILE *), putwchar(wchar_t);
wchar_t *fgetws(wchar_t *, int, FILE *);
#ifdef __USE_POSIX
size_t wcsnlen(const wchar_t *, size_t);
wchar_t *wcsdup(const wchar_t *);
int wcwidth(wchar_t), wcswidth(const wchar_t *, size_t);
int wcscasecmp(const wchar_t *, const wchar_t *), wcsncasecmp(const wchar_t *, const wchar_t *, size_t);
#endif
#ifdef __USE_GNU
wchar_t *wmempcpy(wchar_t *, const wchar_t *, size_t);
#endif
#endif
