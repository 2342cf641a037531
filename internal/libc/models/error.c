/* <error.h>. */
#include <lutra/format.h>
#include <lutra/stream.h>
#include <lutra/string.h>

void __lutra_leave(int);
char *__lutra_own_name(int is_short);

void (*error_print_progname)(void);
unsigned error_message_count;
int error_one_per_line;

static void begin(const char *separator) {
  __lutra_flush(stdout);
  if (error_print_progname)
    error_print_progname();
  else
    __lutra_fprintf(stderr, "%s%s", __lutra_own_name(0), separator);
}

static void finish(int status, int code, const char *format, va_list arguments) {
  __lutra_vfprintf(stderr, format, arguments);
  error_message_count++;
  if (!__lutra_discards(stderr))
    __lutra_fprintf(stderr, code ? ": %s\n" : "\n", __lutra_strerror(code));
  if (status)
    __lutra_leave(status);
}

void error(int status, int code, const char *format, ...) {
  va_list arguments;
  __builtin_va_start(arguments, format);
  begin(": ");
  finish(status, code, format, arguments);
  __builtin_va_end(arguments);
}

void error_at_line(int status, int code, const char *file, unsigned line, const char *format, ...) {
  static const char *last_file;
  static unsigned last_line;
  if (error_one_per_line) {
    __lutra_premise(STATE_PREMISE);
    if (line == last_line && (file == last_file || file && last_file && !__lutra_strncmp(file, last_file, NO_LIMIT)))
      return;
    last_file = file;
    last_line = line;
  }
  va_list arguments;
  __builtin_va_start(arguments, format);
  begin(":");
  __lutra_fprintf(stderr, file ? "%s:%u: " : " ", file, line);
  finish(status, code, format, arguments);
  __builtin_va_end(arguments);
}
