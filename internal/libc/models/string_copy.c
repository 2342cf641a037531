/* Copying and joining strings. */
#include <lutra/string.h>

void *malloc(size_t);

/* Gives the end of the copy. */
static char *copy(char *to, const char *from) {
  size_t n = __lutra_strlen(from);
  __lutra_copy(to, from, n + 1);
  return to + n;
}

static char *copy_padded(char *to, const char *from, size_t size) {
  size_t n = __lutra_strnlen(from, size);
  __lutra_copy(to, from, n);
  __lutra_fill(to + n, 0, size - n);
  return to + n;
}

static char *copy_prefix(char *to, const char *from, size_t n) {
  __lutra_copy(to, from, n);
  to[n] = 0;
  return to;
}

char *stpcpy(char *to, const char *from) { return copy(to, from); }
char *stpncpy(char *to, const char *from, size_t size) { return copy_padded(to, from, size); }

char *strcpy(char *to, const char *from) {
  copy(to, from);
  return to;
}

char *strncpy(char *to, const char *from, size_t size) {
  copy_padded(to, from, size);
  return to;
}

char *strcat(char *to, const char *from) {
  copy(to + __lutra_strlen(to), from);
  return to;
}

char *strncat(char *to, const char *from, size_t limit) {
  copy_prefix(to + __lutra_strlen(to), from, __lutra_strnlen(from, limit));
  return to;
}

static char *duplicate(const char *s, size_t n) {
  char *to = malloc(n + 1);
  return to ? copy_prefix(to, s, n) : NULL;
}

char *strdup(const char *s) { return duplicate(s, __lutra_strlen(s)); }
char *strndup(const char *s, size_t limit) { return duplicate(s, __lutra_strnlen(s, limit)); }

size_t strxfrm(char *to, const char *from, size_t size) {
  IN_C_LOCALE();
  size_t n = __lutra_strlen(from);
  __lutra_copy(to, from, MIN(n + 1, size));
  return n;
}

void *memccpy(void *to, const void *from, int c, size_t size) {
  for (size_t i = 0; i < size; i++)
    if ((((byte *)to)[i] = ((const byte *)from)[i]) == (byte)c)
      return (byte *)to + i + 1;
  return NULL;
}
