/* Finding a character. Each result is one conditional pointer. */
#include <lutra/string.h>

#define AT_IF(found, s, at) SELECT(found, (char *)(s) + (at), (char *)NULL)

/* The place of the first c or terminator; *found says whether it is a c. */
static size_t find(const char *s, byte c, int *found) {
  size_t at = 0;
  int hit = 0;
  for (size_t i = 0, live = 1; __lutra_may(live); i++) {
    byte here = BYTE_IF(live, s + i);
    at = SELECT(live, i, at);
    hit |= live & (here == c);
    live &= (here != c) & (here != 0);
  }
  *found = hit;
  return at;
}

char *__lutra_strchr(const char *s, int c) {
  int found;
  size_t at = find(s, c, &found);
  return AT_IF(found, s, at);
}

char *strchrnul(const char *s, int c) {
  int found;
  return (char *)s + find(s, c, &found);
}

char *__lutra_strrchr(const char *s, int c) {
  size_t at = 0;
  int found = 0, live = 1;
  for (size_t i = 0; __lutra_may(live); i++) {
    byte here = BYTE_IF(live, s + i);
    int hit = live & (here == (byte)c);
    at = SELECT(hit, i, at);
    found |= hit;
    live &= here != 0;
  }
  return AT_IF(found, s, at);
}

/* Searches the size bytes that start at first and lie step apart. */
static void *find_byte(const byte *s, byte c, size_t size, size_t first, int step) {
  size_t at = 0;
  int found = 0, live = size > 0;
  for (size_t i = first, seen = 0; __lutra_may(live); i += step) {
    int hit = live & (BYTE_IF(live, s + i) == c);
    at = SELECT(hit, i, at);
    found |= hit;
    live &= !hit & (++seen < size);
  }
  return AT_IF(found, s, at);
}

char *strchr(const char *s, int c) { return __lutra_strchr(s, c); }
char *index(const char *s, int c) { return __lutra_strchr(s, c); }
char *strrchr(const char *s, int c) { return __lutra_strrchr(s, c); }
char *rindex(const char *s, int c) { return __lutra_strrchr(s, c); }
void *memchr(const void *s, int c, size_t size) { return find_byte(s, c, size, 0, 1); }
void *rawmemchr(const void *s, int c) { return find_byte(s, c, NO_LIMIT, 0, 1); }
void *memrchr(const void *s, int c, size_t size) { return find_byte(s, c, size, size - 1, -1); }
