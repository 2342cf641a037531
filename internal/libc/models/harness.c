/* <lutra.h> and <klee/klee.h>. */
#include <lutra/model.h>

void __lutra_symbolic(void *, size_t, const char *);

void lutra_symbolic(void *at, size_t size, const char *name) { __lutra_symbolic(at, size, name); }
void lutra_assume(int holds) { __lutra_assume(holds); }

void klee_make_symbolic(void *at, size_t size, const char *name) { __lutra_symbolic(at, size, name); }
void klee_assume(size_t holds) { __lutra_assume(holds != 0); }

int klee_int(const char *name) {
  int input;
  __lutra_symbolic(&input, sizeof input, name);
  return input;
}

/* As in KLEE, a range of one value takes no input, and an empty one is an error. */
int klee_range(int begin, int end, const char *name) {
  if (begin >= end)
    __lutra_fail();
  if (begin + 1 == end)
    return begin;
  int input;
  __lutra_symbolic(&input, sizeof input, name);
  __lutra_assume((begin <= input) & (input < end));
  return input;
}

size_t klee_choose(size_t count) {
  size_t input;
  __lutra_symbolic(&input, sizeof input, "klee_choose");
  __lutra_assume(input < count);
  return input;
}

void klee_silent_exit(int status) {
  __lutra_assume(0);
  __lutra_exit(status);
}

void klee_abort(void) { __lutra_abort(); }
void klee_report_error(const char *file, int line, const char *message, const char *suffix) { __lutra_fail(); }
void klee_assert_fail(const char *text, const char *file, unsigned line, const char *function) { __lutra_fail(); }

/* For a harness that has not included the header, where this is a macro. */
void klee_assert(int holds) {
  if (!holds)
    __lutra_fail();
}

/* A witness has to mean the same in a concrete run, where nothing is symbolic. */
unsigned klee_is_symbolic(size_t value) { return 0; }

int klee_get_value_i32(int value) { return __lutra_pin((unsigned)value); }
long klee_get_valuel(long value) { return __lutra_pin((unsigned long)value); }
long long klee_get_valuell(long long value) { return __lutra_pin(value); }
__INT64_TYPE__ klee_get_value_i64(__INT64_TYPE__ value) { return __lutra_pin(value); }

void klee_check_memory_access(const void *at, size_t size) {
  volatile byte read = BYTE_IF(size > 0, at);
  read = BYTE_IF(size > 0, (const byte *)at + size - 1);
}

/* Hints and diagnostics, which do not change what a program can do. */
void klee_prefer_cex(void *object, size_t condition) {}
void klee_print_expr(const char *message, ...) {}
void klee_warning(const char *message) {}
void klee_warning_once(const char *message) {}
void klee_stack_trace(void) {}
void klee_open_merge(void) {}
void klee_close_merge(void) {}
