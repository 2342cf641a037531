/* Finding a character. Symbolic text has a path for each place of the match,
   with conditions on single bytes: a pointer with a symbolic offset would make
   every later use of the text costly. Looking a symbolic character up in
   concrete text, as in strchr("+-", c), is one conditional pointer. */
#include <lutra/string.h>

/* The first c, as a conditional pointer. It stops at a terminator if ends is set. */
static void *look_up(const byte *s, byte c, size_t size, int step, int ends) {
  const byte *found = NULL;
  int live = size > 0;
  for (size_t seen = 1; __lutra_may(live); s += step, seen++) {
    byte here = BYTE_IF(live, s);
    found = SELECT(live & (here == c), s, found);
    live &= (here != c) & (seen < size) & (!ends | (here != 0));
  }
  return (void *)found;
}

static void *find_byte(const byte *s, byte c, size_t size, int step) {
  if (!__lutra_is_concrete(c))
    return look_up(s, c, size, step, 0);
  for (; size > 0; size--, s += step)
    if (*s == c)
      return (void *)s;
  return NULL;
}

static char *find_or_end(const char *s, char c) {
  while ((*s != c) & (*s != 0))
    s++;
  return (char *)s;
}

char *__lutra_strchr(const char *s, int c) {
  if (!__lutra_is_concrete((byte)c))
    return look_up((const byte *)s, c, NO_LIMIT, 1, 1);
  char *at = find_or_end(s, c);
  return *at == (char)c ? at : NULL;
}

char *__lutra_strrchr(const char *s, int c) {
  size_t n = __lutra_strlen(s);
  return find_byte((const byte *)s + n, c, n + 1, -1);
}

char *strchr(const char *s, int c) { return __lutra_strchr(s, c); }
char *index(const char *s, int c) { return __lutra_strchr(s, c); }
char *strchrnul(const char *s, int c) { return find_or_end(s, c); }
char *strrchr(const char *s, int c) { return __lutra_strrchr(s, c); }
char *rindex(const char *s, int c) { return __lutra_strrchr(s, c); }
void *memchr(const void *s, int c, size_t size) { return find_byte(s, c, size, 1); }
void *rawmemchr(const void *s, int c) { return find_byte(s, c, NO_LIMIT, 1); }
void *memrchr(const void *s, int c, size_t size) { return find_byte((const byte *)s + size - 1, c, size, -1); }
