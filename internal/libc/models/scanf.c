/* Scanning a stream. */
#include <lutra/format.h>
#include <lutra/scan.h>
#include <lutra/stream.h>

static int scan(int c23, FILE *f, const char *format, va_list arguments) {
  if (f->_flags & NO_READS)
    return FAIL(EBADF);
  struct source in = {NULL, f, c23};
  return __lutra_scan(&in, format, arguments);
}

#define SCANNERS(prefix, c23)                                                                                       \
  int prefix##scanf(const char *format, ...) { WITH_ARGUMENTS(format, scan(c23, stdin, format, arguments)); }       \
  int prefix##fscanf(FILE *f, const char *format, ...) { WITH_ARGUMENTS(format, scan(c23, f, format, arguments)); } \
  int prefix##vscanf(const char *format, va_list arguments) { return scan(c23, stdin, format, arguments); }         \
  int prefix##vfscanf(FILE *f, const char *format, va_list arguments) { return scan(c23, f, format, arguments); }

SCANNERS(, 0)
SCANNERS(__isoc99_, 0)
SCANNERS(__isoc23_, 1)
