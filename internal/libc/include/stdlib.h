#ifndef _STDLIB_H
#define _STDLIB_H 1
#include <lutra/base.h>
typedef __WCHAR_TYPE__ wchar_t;
typedef struct { int quot, rem; } div_t;
typedef struct { long quot, rem; } ldiv_t;
typedef struct { long long quot, rem; } lldiv_t;
typedef int (*__compar_fn_t)(const void *, const void *);
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define MB_CUR_MAX (__ctype_get_mb_cur_max())
size_t __ctype_get_mb_cur_max(void);
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), *aligned_alloc(size_t, size_t);
void free(void *);
void abort(void) __NORETURN;
void exit(int) __NORETURN;
void _Exit(int) __NORETURN;
void quick_exit(int) __NORETURN;
int atexit(void (*)(void)), at_quick_exit(void (*)(void));
char *getenv(const char *);
int system(const char *);
int atoi(const char *);
long atol(const char *);
long long atoll(const char *);
double atof(const char *);
long strtol(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
long long strtoll(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
float strtof(const char *, char **);
double strtod(const char *, char **);
long double strtold(const char *, char **);
int rand(void);
void srand(unsigned);
void qsort(void *, size_t, size_t, __compar_fn_t);
void *bsearch(const void *, const void *, size_t, size_t, __compar_fn_t);
int abs(int);
long labs(long);
long long llabs(long long);
div_t div(int, int);
ldiv_t ldiv(long, long);
lldiv_t lldiv(long long, long long);
int mblen(const char *, size_t), mbtowc(wchar_t *, const char *, size_t), wctomb(char *, wchar_t);
size_t mbstowcs(wchar_t *, const char *, size_t), wcstombs(char *, const wchar_t *, size_t);
#ifdef __USE_POSIX
#include <lutra/wait_status.h>
int posix_memalign(void **, size_t, size_t);
int setenv(const char *, const char *, int), unsetenv(const char *), putenv(char *);
int mkstemp(char *), rand_r(unsigned *);
char *mkdtemp(char *), *realpath(const char *, char *);
long random(void), lrand48(void), mrand48(void);
void srandom(unsigned), srand48(long);
double drand48(void);
#endif
#ifdef __USE_MISC
#include <alloca.h>
#include <sys/types.h>
void *reallocarray(void *, size_t, size_t), *valloc(size_t);
int clearenv(void), on_exit(void (*)(int, void *), void *);
#endif
#ifdef __USE_GNU
typedef struct __locale_struct *locale_t;
typedef __compar_fn_t comparison_fn_t;
char *secure_getenv(const char *), *canonicalize_file_name(const char *);
void qsort_r(void *, size_t, size_t, int (*)(const void *, const void *, void *), void *);
float strtof_l(const char *, char **, locale_t);
double strtod_l(const char *, char **, locale_t);
long double strtold_l(const char *, char **, locale_t);
#endif
#endif
