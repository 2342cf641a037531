/* Scanning a string. */
#include <lutra/format.h>
#include <lutra/scan.h>
#include <lutra/string.h>

static int scan(const char *text, const char *format, va_list arguments) {
  __lutra_measure(text, NO_LIMIT); /* glibc reads to the terminator, whatever the format needs */
  struct source in = {text};
  return __lutra_scan(&in, format, arguments);
}

int sscanf(const char *s, const char *format, ...) { WITH_ARGUMENTS(format, scan(s, format, arguments)); }
int __isoc99_sscanf(const char *s, const char *format, ...) { WITH_ARGUMENTS(format, scan(s, format, arguments)); }
int vsscanf(const char *s, const char *format, va_list arguments) { return scan(s, format, arguments); }
int __isoc99_vsscanf(const char *s, const char *format, va_list arguments) { return scan(s, format, arguments); }
