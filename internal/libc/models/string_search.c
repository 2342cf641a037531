/* Searching for sets of characters and for substrings. Only the tokenisers fork. */
#include <lutra/string.h>

static int is_among(byte c, const char *set) {
  int found = 0, live = 1;
  for (size_t i = 0; __lutra_may(live); i++) {
    byte member = BYTE_IF(live, set + i);
    live &= member != 0;
    found |= live & (member == c);
  }
  return found;
}

/* How many characters at the start of s are in the set, or are not. */
static size_t span(const char *s, const char *set, int inside) {
  size_t n = 0;
  for (size_t i = 0, live = 1; __lutra_may(live); i++) {
    byte c = BYTE_IF(live, s + i);
    live &= (c != 0) & (is_among(c, set) == inside);
    n = SELECT(live, i + 1, n);
  }
  return n;
}

size_t strspn(const char *s, const char *set) { return span(s, set, 1); }
size_t strcspn(const char *s, const char *set) { return span(s, set, 0); }

char *strpbrk(const char *s, const char *set) {
  char *at = (char *)s + span(s, set, 0);
  return SELECT(*at != 0, at, (char *)NULL);
}

/* A token is written into, and so it is given a definite place. */
static char *next_token(char *s, const char *separators, char **rest) {
  s = s ? s : *rest;
  s += __lutra_split(span(s, separators, 1));
  char *end = s + __lutra_split(span(s, separators, 0));
  *rest = *end ? (*end = 0, end + 1) : end;
  return s == end ? NULL : s;
}

char *strtok_r(char *s, const char *separators, char **rest) { return next_token(s, separators, rest); }

char *strtok(char *s, const char *separators) {
  static char *rest;
  return next_token(s, separators, &rest);
}

char *strsep(char **rest, const char *separators) {
  char *s = *rest;
  if (s) {
    char *end = s + __lutra_split(span(s, separators, 0));
    *rest = *end ? (*end = 0, end + 1) : NULL;
  }
  return s;
}

static char *search(const byte *text, size_t size, const byte *wanted, size_t n, int fold) {
  size_t at = 0;
  int found = 0;
  for (size_t i = 0; __lutra_may(!found & (n <= size) & (i <= size - n)); i++) {
    int same = !found & (n <= size) & (i <= size - n);
    for (size_t k = 0; __lutra_may(same & (k < n)); k++) {
      int a = BYTE_IF((k < n) & (i + k < size), text + i + k), b = BYTE_IF(k < n, wanted + k);
      same &= fold ? TO_LOWER(a) == TO_LOWER(b) : a == b;
    }
    at = SELECT(same, i, at);
    found |= same;
  }
  return SELECT(found, (char *)text + at, (char *)NULL);
}

static char *search_string(const char *text, const char *wanted, int fold) {
  return search((byte *)text, __lutra_measure(text, NO_LIMIT), (byte *)wanted, __lutra_measure(wanted, NO_LIMIT), fold);
}

char *strstr(const char *text, const char *wanted) { return search_string(text, wanted, 0); }
char *strcasestr(const char *text, const char *wanted) { return search_string(text, wanted, 1); }
void *memmem(const void *text, size_t size, const void *wanted, size_t n) { return search(text, size, wanted, n, 0); }
