#define __ILP32__ 1
#define __i386__ 1
#define __SIZE_TYPE__ unsigned int
#define __PTRDIFF_TYPE__ int
#define __WCHAR_TYPE__ long int
#define __INT64_TYPE__ long long int
#define __UINT64_TYPE__ long long unsigned int
typedef char *__builtin_va_list;
#define __lutra_cursor(list) (list)
