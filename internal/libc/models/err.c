/* <err.h>. */
#include <lutra/format.h>
#include <lutra/stream.h>

void __lutra_leave(int);
char *__lutra_own_name(int is_short);

static void report(int with_errno, const char *format, va_list arguments) {
  __lutra_fprintf(stderr, "%s: ", __lutra_own_name(1));
  if (format)
    __lutra_vfprintf(stderr, format, arguments);
  if (!__lutra_discards(stderr))
    __lutra_fprintf(stderr, !with_errno ? "\n" : format ? ": %m\n" : "%m\n");
}

#define REPORT(with_errno)               \
  va_list arguments;                     \
  __builtin_va_start(arguments, format); \
  report(with_errno, format, arguments); \
  __builtin_va_end(arguments)

void warn(const char *format, ...) { REPORT(1); }
void warnx(const char *format, ...) { REPORT(0); }
void err(int status, const char *format, ...) { REPORT(1); __lutra_leave(status); }
void errx(int status, const char *format, ...) { REPORT(0); __lutra_leave(status); }
void vwarn(const char *format, va_list arguments) { report(1, format, arguments); }
void vwarnx(const char *format, va_list arguments) { report(0, format, arguments); }
void verr(int status, const char *format, va_list arguments) { report(1, format, arguments); __lutra_leave(status); }
void verrx(int status, const char *format, va_list arguments) { report(0, format, arguments); __lutra_leave(status); }
