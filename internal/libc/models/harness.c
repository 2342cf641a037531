/* <lutra.h> and <klee/klee.h>. */
#include <lutra/floats.h>

void __lutra_symbolic(void *, size_t, const char *);
int __lutra_is_symbolic(u64);
size_t __lutra_object_size(void *);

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

/* KLEE reports each of these as an error. */
void klee_abort(void) { __lutra_fail(); }
void klee_report_error(const char *file, int line, const char *message, const char *suffix) { __lutra_fail(); }
void klee_assert_fail(const char *text, const char *file, unsigned line, const char *function) { __lutra_fail(); }

/* For a harness that has not included the header, where this is a macro. */
void klee_assert(int holds) {
  if (!holds)
    __lutra_fail();
}

/* Another search, or KLEE, may hold the same value as a plain number, or not. */
unsigned klee_is_symbolic(size_t value) {
  __lutra_premise(CHOICES_PREMISE);
  return __lutra_is_symbolic(value);
}

/* A witness has to mean the same in the search and in every run of it. */
unsigned klee_is_replay(void) { return 0; }

size_t klee_get_obj_size(void *at) { return __lutra_object_size(at); }
int klee_get_errno(void) { return __lutra_errno; }
void klee_define_fixed_object(void *at, size_t size) { __lutra_refuse("an object at a fixed address, other than by --device,"); }

int klee_get_value_i32(int value) { return __lutra_pin((unsigned)value); }
long klee_get_valuel(long value) { return __lutra_pin((unsigned long)value); }
long long klee_get_valuell(long long value) { return __lutra_pin(value); }
__INT64_TYPE__ klee_get_value_i64(__INT64_TYPE__ value) { return __lutra_pin(value); }
float klee_get_valuef(float value) { return FLOAT_OF(__lutra_pin(FLOAT_BITS(value))); }
double klee_get_valued(double value) { return DOUBLE_OF(__lutra_pin(BITS(value))); }

void klee_check_memory_access(const void *at, size_t size) { REQUIRE_BYTES(at, size); }

/* Hints and diagnostics, which do not change what a program can do. With forking off
   KLEE takes one side of each branch, so to take both loses no path. */
void klee_set_forking(unsigned enable) {}
void klee_mark_global(void *object) {}
void klee_posix_prefer_cex(void *object, size_t condition) {}
void klee_print_range(const char *name, int value) {}
void klee_prefer_cex(void *object, size_t condition) {}
void klee_print_expr(const char *message, ...) {}
void klee_warning(const char *message) {}
void klee_warning_once(const char *message) {}
void klee_stack_trace(void) {}
void klee_open_merge(void) {}
void klee_close_merge(void) {}
