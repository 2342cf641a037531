/* Formatting to a stream. */
#include <lutra/format.h>
#include <lutra/stream.h>

int __lutra_vfprintf(FILE *f, const char *format, va_list arguments) {
  if (f->_flags & NO_WRITES)
    return __lutra_put(f, "", 0);
  struct sink out = {__lutra_discards(f) ? NULL : f};
  int n = __lutra_format(&out, format, arguments);
  return OUTPUT_FAILS() ? STREAM_FAILS(f) : n;
}

static int print_to_descriptor(int fd, const char *format, va_list arguments) {
  if (!__lutra_description(fd))
    return -1;
  FILE f = {UNBUFFERED, ._fileno = fd};
  return __lutra_vfprintf(&f, format, arguments);
}

int __lutra_fprintf(FILE *f, const char *format, ...) { WITH_ARGUMENTS(format, __lutra_vfprintf(f, format, arguments)); }
int dprintf(int fd, const char *format, ...) { WITH_ARGUMENTS(format, print_to_descriptor(fd, format, arguments)); }
int vfprintf(FILE *f, const char *format, va_list arguments) { return __lutra_vfprintf(f, format, arguments); }
int vprintf(const char *format, va_list arguments) { return __lutra_vfprintf(stdout, format, arguments); }
int vdprintf(int fd, const char *format, va_list arguments) { return print_to_descriptor(fd, format, arguments); }

/* Where the result is dropped, gcc calls fputs or puts in place of these, even at -O0.
   Those do not print "(null)". */
#define IS_DROPPED() !(__lutra_observed() & RESULT_OBSERVED)

int fprintf(FILE *f, const char *format, ...) {
  if (STARTS_WITH_STRING(format) && !format[2] && IS_DROPPED())
    REQUIRE_STRING_AFTER(format);
  WITH_ARGUMENTS(format, __lutra_vfprintf(f, format, arguments));
}

int printf(const char *format, ...) {
  if (STARTS_WITH_STRING(format) && format[2] == '\n' && !format[3] && IS_DROPPED())
    REQUIRE_STRING_AFTER(format);
  WITH_ARGUMENTS(format, __lutra_vfprintf(stdout, format, arguments));
}
