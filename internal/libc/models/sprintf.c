/* Formatting to memory. */
#include <lutra/format.h>

void *malloc(size_t);

int __lutra_vsnprintf(char *to, size_t size, const char *format, va_list arguments) {
  struct sink out = {0};
  if (size == 0)
    return __lutra_format(&out, format, arguments);
  volatile char *checked = to;
  if (!to || size != NO_LIMIT)
    *checked = 0; /* as glibc does, which empties an argument that is the buffer itself */
  out.buffer = to;
  out.room = size - 1;
  int n = __lutra_format(&out, format, arguments);
  to[MIN(out.count, (u64)out.room)] = 0;
  return n;
}

int __lutra_vasprintf(char **result, const char *format, va_list arguments) {
  /* Measuring by writing nothing, where merely counting would be inexact. */
  char nothing;
  va_list again;
  __builtin_va_copy(again, arguments);
  int n = __lutra_vsnprintf(&nothing, 1, format, again);
  __builtin_va_end(again);
  char *text = n < 0 ? NULL : malloc((size_t)n + 1);
  return text ? __lutra_vsnprintf(*result = text, (size_t)n + 1, format, arguments) : -1;
}

int sprintf(char *to, const char *format, ...) {
  if (STARTS_WITH_STRING(format) && !format[2] && !(__lutra_observed() & RESULT_OBSERVED))
    REQUIRE_STRING_AFTER(format); /* gcc calls strcpy */
  WITH_ARGUMENTS(format, __lutra_vsnprintf(to, NO_LIMIT, format, arguments));
}

int snprintf(char *to, size_t size, const char *format, ...) {
  WITH_ARGUMENTS(format, __lutra_vsnprintf(to, size, format, arguments));
}

int asprintf(char **to, const char *format, ...) { WITH_ARGUMENTS(format, __lutra_vasprintf(to, format, arguments)); }
int vsprintf(char *to, const char *format, va_list list) { return __lutra_vsnprintf(to, NO_LIMIT, format, list); }
int vsnprintf(char *to, size_t n, const char *format, va_list list) { return __lutra_vsnprintf(to, n, format, list); }
int vasprintf(char **to, const char *format, va_list list) { return __lutra_vasprintf(to, format, list); }
