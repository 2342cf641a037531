/* What _FORTIFY_SOURCE turns input and output into; see fortified.c. */
#include <lutra/format.h>
#include <lutra/fortified.h>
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

static int print(char *to, size_t room, const char *format, va_list list) {
  int n = __lutra_vsnprintf(to, NO_LIMIT, format, list);
  REQUIRE_ROOM(n + 1, room);
  return n;
}

static int print_some(char *to, size_t size, size_t room, const char *format, va_list list) {
  int n = __lutra_vsnprintf(to, size, format, list);
  REQUIRE_ROOM(size, room);
  return n;
}

int __sprintf_chk(char *to, int level, size_t room, const char *format, ...) { WITH_ARGUMENTS(format, print(to, room, format, arguments)); }
int __vsprintf_chk(char *to, int level, size_t room, const char *format, va_list list) { return print(to, room, format, list); }

int __snprintf_chk(char *to, size_t size, int level, size_t room, const char *format, ...) {
  WITH_ARGUMENTS(format, print_some(to, size, room, format, arguments));
}

int __vsnprintf_chk(char *to, size_t size, int level, size_t room, const char *format, va_list list) {
  return print_some(to, size, room, format, list);
}

char *__fgets_chk(char *to, size_t room, int size, FILE *f) {
  char *line = fgets(to, size, f);
  if (line && size > room)
    REQUIRE_ROOM(__lutra_strlen(line) + 1, room);
  return line;
}

size_t __fread_chk(void *to, size_t room, size_t each, size_t n, FILE *f) {
  size_t got = fread(to, each, n, f);
  REQUIRE_ROOM(each * n, room);
  return got;
}

ssize_t __read_chk(int fd, void *to, size_t size, size_t room) {
  ssize_t got = read(fd, to, size);
  REQUIRE_ROOM(size, room);
  return got;
}
