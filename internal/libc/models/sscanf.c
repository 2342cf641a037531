/* Scanning a string. */
#include <lutra/format.h>
#include <lutra/scan.h>
#include <lutra/string.h>

static int scan(int c23, const char *text, const char *format, va_list arguments) {
  __lutra_measure(text, NO_LIMIT); /* glibc reads to the terminator, whatever the format needs */
  struct source in = {text, NULL, c23};
  return __lutra_scan(&in, format, arguments);
}

#define SCANNERS(prefix, c23)                                                                                            \
  int prefix##sscanf(const char *s, const char *format, ...) { WITH_ARGUMENTS(format, scan(c23, s, format, arguments)); } \
  int prefix##vsscanf(const char *s, const char *format, va_list arguments) { return scan(c23, s, format, arguments); }

SCANNERS(, 0)
SCANNERS(__isoc99_, 0)
SCANNERS(__isoc23_, 1)
