/* The lengths of strings. */
#include <lutra/string.h>

/* One path for each length: what callers do with a length (allocate, copy,
   loop) is much cheaper when it is a plain number. */
size_t __lutra_strlen(const char *s) {
  size_t n = 0;
  while (s[n])
    n++;
  return n;
}

size_t __lutra_strnlen(const char *s, size_t limit) {
  size_t n = 0;
  while (BYTE_IF(n < limit, s + n))
    n++;
  return n;
}

size_t __lutra_measure(const char *s, size_t limit) {
  size_t n = 0;
  int live = limit > 0;
  for (size_t i = 0; __lutra_may(live);) {
    live &= BYTE_IF(live, s + i) != 0;
    i++;
    n = SELECT(live, i, n);
    live &= i < limit;
  }
  return n;
}

size_t strlen(const char *s) { return __lutra_strlen(s); }
size_t strnlen(const char *s, size_t limit) { return __lutra_strnlen(s, limit); }
