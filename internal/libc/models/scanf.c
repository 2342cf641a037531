/* Scanning a stream. */
#include <lutra/format.h>
#include <lutra/scan.h>
#include <lutra/stream.h>

static int scan(FILE *f, const char *format, va_list arguments) {
  if (f->_flags & NO_READS)
    return FAIL(EBADF);
  struct source in = {NULL, f};
  return __lutra_scan(&in, format, arguments);
}

#define SCANNERS(prefix)                                                                                       \
  int prefix##scanf(const char *format, ...) { WITH_ARGUMENTS(format, scan(stdin, format, arguments)); }       \
  int prefix##fscanf(FILE *f, const char *format, ...) { WITH_ARGUMENTS(format, scan(f, format, arguments)); } \
  int prefix##vscanf(const char *format, va_list arguments) { return scan(stdin, format, arguments); }         \
  int prefix##vfscanf(FILE *f, const char *format, va_list arguments) { return scan(f, format, arguments); }

SCANNERS()
SCANNERS(__isoc99_)
