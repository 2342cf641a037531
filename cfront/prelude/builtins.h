#define __FUNCTION__ __func__
#define __PRETTY_FUNCTION__ __func__
#define __const__ const
#define __float80 long double
#define __mode__(name) __mode__(#name)
#define _Static_assert(holds, ...) _Static_assert(holds, "" __VA_ARGS__)
#define __builtin_types_compatible_p(a, b) __ccgo__types_compatible_p((a){}, (b){})
/* cc takes any other builtin to return an int, which shows in typeof, sizeof and "*". */
void *__builtin_alloca(), *__builtin_assume_aligned(), *__builtin_malloc(), *__builtin_calloc(),
    *__builtin_realloc(), *__builtin_memcpy(), *__builtin_memmove(), *__builtin_mempcpy(), *__builtin_memset(),
    *__builtin_memchr(), *__builtin_frame_address(), *__builtin_return_address();
char *__builtin_strcpy(), *__builtin_strncpy(), *__builtin_stpcpy(), *__builtin_strcat(), *__builtin_strncat(),
    *__builtin_strchr(), *__builtin_strrchr(), *__builtin_strstr(), *__builtin_strpbrk(), *__builtin_strdup();
__SIZE_TYPE__ __builtin_strlen(), __builtin_object_size();
long __builtin_expect(), __builtin_labs();
long long __builtin_llabs();
unsigned short __builtin_bswap16();
unsigned __builtin_bswap32();
__UINT64_TYPE__ __builtin_bswap64();
float __builtin_inff(), __builtin_huge_valf(), __builtin_nanf(), __builtin_fabsf();
double __builtin_inf(), __builtin_huge_val(), __builtin_nan(), __builtin_fabs();
long double __builtin_infl(), __builtin_huge_vall(), __builtin_nanl(), __builtin_fabsl();
