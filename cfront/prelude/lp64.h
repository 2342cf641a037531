#define __LP64__ 1
#define __x86_64__ 1
#define __SIZE_TYPE__ long unsigned int
#define __PTRDIFF_TYPE__ long int
#define __WCHAR_TYPE__ int
#define __INT64_TYPE__ long int
#define __UINT64_TYPE__ long unsigned int
typedef struct __va_list_tag { char *__next, *__unused[2]; } __builtin_va_list[1];
#define __lutra_cursor(list) (list)->__next
