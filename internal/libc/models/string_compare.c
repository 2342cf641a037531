/* Comparing strings and memory. Each result is one term. */
#include <lutra/string.h>

int __lutra_strncmp(const char *s, const char *t, size_t limit) {
  int order = 0, live = limit > 0;
  for (size_t i = 0; __lutra_may(live);) {
    int a = BYTE_IF(live, s + i), b = BYTE_IF(live, t + i);
    order = SELECT(live, a - b, order);
    live &= (a == b) & (a != 0) & (b != 0) & (++i < limit);
  }
  return order;
}

enum { EXACT_PREFIX = 32, LONGEST_COMPARED = 4096 };

/* Both objects must be whole, wherever they first differ. */
int __lutra_memcmp(const void *left, const void *right, size_t size) {
  const byte *s = left, *t = right;
  int order = 0, live = size > 0;
  volatile byte last = BYTE_IF(live, s + size - 1);
  last = BYTE_IF(live, t + size - 1);
  for (size_t i = 0; __lutra_may(live); i++) {
    if (i == EXACT_PREFIX && !__lutra_is_concrete(size) && __lutra_may(size > LONGEST_COMPARED)) {
      /* A length with no useful bound gets the difference at any later place, or none. That covers the
         first difference. A concrete run has one value of `at`, and so goes on with the loop. */
      size_t at;
      if (__lutra_may(at == 0) && __lutra_may(at != 0)) {
        live &= (at >= i) & (at < size);
        return SELECT(live, BYTE_IF(live, s + at) - BYTE_IF(live, t + at), order);
      }
    }
    int a = BYTE_IF(i < size, s + i), b = BYTE_IF(i < size, t + i);
    order = SELECT(live, a - b, order);
    live &= (a == b) & (i + 1 < size);
  }
  return order;
}

static int compare_folded(const char *s, const char *t, size_t limit) {
  IN_C_LOCALE();
  int order = 0, live = limit > 0;
  for (size_t i = 0; __lutra_may(live);) {
    int a = BYTE_IF(live, s + i), b = BYTE_IF(live, t + i);
    int difference = TO_LOWER(a) - TO_LOWER(b);
    order = SELECT(live, difference, order);
    live &= (difference == 0) & (a != 0) & (b != 0) & (++i < limit);
  }
  return order;
}

int strcmp(const char *s, const char *t) { return __lutra_strncmp(s, t, NO_LIMIT); }
int strcoll(const char *s, const char *t) { IN_C_LOCALE(); return __lutra_strncmp(s, t, NO_LIMIT); }
int strncmp(const char *s, const char *t, size_t limit) { return __lutra_strncmp(s, t, limit); }
int strcasecmp(const char *s, const char *t) { return compare_folded(s, t, NO_LIMIT); }
int strncasecmp(const char *s, const char *t, size_t limit) { return compare_folded(s, t, limit); }
int memcmp(const void *s, const void *t, size_t size) { return __lutra_memcmp(s, t, size); }
int bcmp(const void *s, const void *t, size_t size) { return __lutra_memcmp(s, t, size); }
