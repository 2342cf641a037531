/* Searching for sets of characters and for substrings. As in string_find.c,
   there is a path for each place at which a search stops. */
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
  while ((s[n] != 0) & (is_among(s[n], set) == inside))
    n++;
  return n;
}

size_t strspn(const char *s, const char *set) { return span(s, set, 1); }
size_t strcspn(const char *s, const char *set) { return span(s, set, 0); }

char *strpbrk(const char *s, const char *set) {
  char *at = (char *)s + span(s, set, 0);
  return *at ? at : NULL;
}

static char *next_token(char *s, const char *separators, char **rest) {
  s = s ? s : *rest;
  s += span(s, separators, 1);
  char *end = s + span(s, separators, 0);
  *rest = *end ? (*end = 0, end + 1) : end;
  return s == end ? NULL : s;
}

char *strtok_r(char *s, const char *separators, char **rest) { return next_token(s, separators, rest); }

static char *token_rest;

char *strtok(char *s, const char *separators) { return next_token(s, separators, &token_rest); }

char *strsep(char **rest, const char *separators) {
  char *s = *rest;
  if (s) {
    char *end = s + span(s, separators, 0);
    *rest = *end ? (*end = 0, end + 1) : NULL;
  }
  return s;
}

static int matches(const byte *text, const byte *wanted, size_t n, int fold) {
  int same = 1;
  for (size_t i = 0; i < n && __lutra_may(same); i++)
    same &= fold ? TO_LOWER(text[i]) == TO_LOWER(wanted[i]) : text[i] == wanted[i];
  return same;
}

static char *search(const byte *text, size_t size, const byte *wanted, size_t n, int fold) {
  for (size_t at = 0; n <= size - at; at++)
    if (matches(text + at, wanted, n, fold))
      return (char *)text + at;
  return NULL;
}

static char *search_string(const char *text, const char *wanted, int fold) {
  size_t n = __lutra_strlen(wanted);
  for (size_t seen = 0;; seen++) {
    if (seen >= n && matches((byte *)text + seen - n, (byte *)wanted, n, fold))
      return (char *)text + seen - n;
    if (!text[seen])
      return NULL;
  }
}

char *strstr(const char *text, const char *wanted) { return search_string(text, wanted, 0); }
char *strcasestr(const char *text, const char *wanted) { IN_C_LOCALE(); return search_string(text, wanted, 1); }
void *memmem(const void *text, size_t size, const void *wanted, size_t n) { return search(text, size, wanted, n, 0); }
