/* The functions that a harness written for KLEE calls. */
#ifndef _KLEE_KLEE_H
#define _KLEE_KLEE_H 1
#include <stddef.h>
#include <stdint.h>
void klee_make_symbolic(void *, size_t, const char *);
void klee_assume(uintptr_t);
int klee_int(const char *);
int klee_range(int, int, const char *);
uintptr_t klee_choose(uintptr_t);
void klee_silent_exit(int) __attribute__((__noreturn__));
void klee_abort(void) __attribute__((__noreturn__));
void klee_report_error(const char *, int, const char *, const char *) __attribute__((__noreturn__));
void klee_assert_fail(const char *, const char *, unsigned, const char *) __attribute__((__noreturn__));
#define klee_assert(condition) ((condition) ? (void)0 : klee_assert_fail(#condition, __FILE__, __LINE__, 0))
unsigned klee_is_symbolic(uintptr_t), klee_is_replay(void);
float klee_get_valuef(float);
double klee_get_valued(double);
int32_t klee_get_value_i32(int32_t);
int64_t klee_get_value_i64(int64_t);
long klee_get_valuel(long);
long long klee_get_valuell(long long);
void klee_check_memory_access(const void *, size_t);
size_t klee_get_obj_size(void *);
int klee_get_errno(void);
void klee_define_fixed_object(void *, size_t), klee_mark_global(void *), klee_set_forking(unsigned);
void klee_prefer_cex(void *, uintptr_t), klee_posix_prefer_cex(void *, uintptr_t);
void klee_print_range(const char *, int);
void klee_print_expr(const char *, ...);
void klee_warning(const char *), klee_warning_once(const char *);
void klee_stack_trace(void), klee_open_merge(void), klee_close_merge(void);
#endif
