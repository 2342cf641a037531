#define __builtin_offsetof(type, member) ((__SIZE_TYPE__)&((type *)0)->member)
#define __builtin_va_start(list, ...) ((void)(__lutra_cursor(list) = (char *)__lutra_varargs()))
#define __builtin_va_arg(list, type) (*(__typeof__(type) *)__lutra_va_arg(__lutra_cursor(list)))
#define __builtin_va_copy(to, from) ((void)(__lutra_cursor(to) = __lutra_cursor(from)))
#define __builtin_va_end(list) ((void)(list))
#define __lutra_select(test, x, y) (__lutra_without_branch(test) ? (x) : (y))
typedef __builtin_va_list __builtin_sysv_va_list;
typedef char *__builtin_ms_va_list;
