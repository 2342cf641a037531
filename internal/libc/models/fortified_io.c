/* What _FORTIFY_SOURCE turns input and output into; see fortified.c. */
#include <lutra/format.h>
#include <lutra/stream.h>

char *fgets(char *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *);
ssize_t read(int, void *, size_t);

int __printf_chk(int level, const char *format, ...) { WITH_ARGUMENTS(format, __lutra_vfprintf(stdout, format, arguments)); }
int __fprintf_chk(FILE *f, int level, const char *format, ...) { WITH_ARGUMENTS(format, __lutra_vfprintf(f, format, arguments)); }
int __asprintf_chk(char **to, int level, const char *format, ...) { WITH_ARGUMENTS(format, __lutra_vasprintf(to, format, arguments)); }
int __vprintf_chk(int level, const char *format, va_list list) { return __lutra_vfprintf(stdout, format, list); }
int __vfprintf_chk(FILE *f, int level, const char *format, va_list list) { return __lutra_vfprintf(f, format, list); }
int __vasprintf_chk(char **to, int level, const char *format, va_list list) { return __lutra_vasprintf(to, format, list); }

int __sprintf_chk(char *to, int level, size_t room, const char *format, ...) {
  WITH_ARGUMENTS(format, __lutra_vsnprintf(to, NO_LIMIT, format, arguments));
}

int __snprintf_chk(char *to, size_t size, int level, size_t room, const char *format, ...) {
  WITH_ARGUMENTS(format, __lutra_vsnprintf(to, size, format, arguments));
}

int __vsprintf_chk(char *to, int level, size_t room, const char *format, va_list list) {
  return __lutra_vsnprintf(to, NO_LIMIT, format, list);
}

int __vsnprintf_chk(char *to, size_t size, int level, size_t room, const char *format, va_list list) {
  return __lutra_vsnprintf(to, size, format, list);
}

char *__fgets_chk(char *to, size_t room, int size, FILE *f) { return fgets(to, size, f); }
size_t __fread_chk(void *to, size_t room, size_t each, size_t n, FILE *f) { return fread(to, each, n, f); }
ssize_t __read_chk(int fd, void *to, size_t size, size_t room) { return read(fd, to, size); }
