#define __builtin_offsetof(type, member) ((__SIZE_TYPE__)&((type *)0)->member)
#define __builtin_va_start(list, ...) ((void)(__lutra_cursor(list) = (char *)__lutra_varargs()))
#define __builtin_va_arg(list, type) (*(__typeof__((type){}) *)__lutra_va_arg(__lutra_cursor(list)))
#define __builtin_va_copy(to, from) ((void)(__lutra_cursor(to) = __lutra_cursor(from)))
#define __builtin_va_end(list) ((void)(list))
#define __lutra_select(test, x, y) (__lutra_without_branch(test) ? (x) : (y))
#define __float80 long double
/* cc folds fewer constants than gcc, so the front end evaluates these itself. */
#define _Static_assert(holds, ...) _Static_assert((__lutra_asserted(holds), 1), "" __VA_ARGS__)
#define __builtin_types_compatible_p(a, b) __ccgo__types_compatible_p((a){}, (b){})

/* cc takes any other builtin to return an int, which shows in typeof, sizeof and "*". */
void *__builtin_alloca();
void *__builtin_assume_aligned();
void *__builtin_malloc();
void *__builtin_calloc();
void *__builtin_realloc();
void *__builtin_memcpy();
void *__builtin_memmove();
void *__builtin_mempcpy();
void *__builtin_memset();
void *__builtin_memchr();
void *__builtin_frame_address();
void *__builtin_return_address();
char *__builtin_strcpy();
char *__builtin_strncpy();
char *__builtin_stpcpy();
char *__builtin_strcat();
char *__builtin_strncat();
char *__builtin_strchr();
char *__builtin_strrchr();
char *__builtin_strstr();
char *__builtin_strpbrk();
char *__builtin_strdup();
__SIZE_TYPE__ __builtin_strlen();
__SIZE_TYPE__ __builtin_object_size();
long __builtin_expect();
long __builtin_labs();
long long __builtin_llabs();
unsigned short __builtin_bswap16();
unsigned __builtin_bswap32();
__UINT64_TYPE__ __builtin_bswap64();
float __builtin_inff();
float __builtin_huge_valf();
float __builtin_nanf();
float __builtin_fabsf();
double __builtin_inf();
double __builtin_huge_val();
double __builtin_nan();
double __builtin_fabs();
long double __builtin_infl();
long double __builtin_huge_vall();
long double __builtin_nanl();
long double __builtin_fabsl();
#define __lutra_like(p, call) ((__typeof__((0, *(p))))call)
#define __atomic_load_n(p, ...) __lutra_like(p, __atomic_load_n(p, __VA_ARGS__))
#define __atomic_exchange_n(p, ...) __lutra_like(p, __atomic_exchange_n(p, __VA_ARGS__))
