/* What _FORTIFY_SOURCE turns calls into. Each does the work first, so that an access
   outside its object is reported as that. One that only exceeds the room which the
   compiler saw, as that of a member, fails as glibc's check does. */
#include <lutra/fortified.h>

char *strcpy(char *, const char *), *stpcpy(char *, const char *), *strcat(char *, const char *);
char *strncpy(char *, const char *, size_t), *strncat(char *, const char *, size_t);

static void *copy(void *to, const void *from, size_t n, size_t room) {
  __lutra_copy(to, from, n);
  REQUIRE_ROOM(n, room);
  return to;
}

static void *fill(void *to, int c, size_t n, size_t room) {
  __lutra_fill(to, c, n);
  REQUIRE_ROOM(n, room);
  return to;
}

/* Checks the string that has been made at to, and gives the result. */
static char *made(char *result, const char *to, size_t room) {
  if (room != NO_LIMIT)
    REQUIRE_ROOM(__lutra_strlen(to) + 1, room);
  return result;
}

void *__memcpy_chk(void *to, const void *from, size_t n, size_t room) { return copy(to, from, n, room); }
void *__mempcpy_chk(void *to, const void *from, size_t n, size_t room) { return (char *)copy(to, from, n, room) + n; }
void *__memset_chk(void *to, int c, size_t n, size_t room) { return fill(to, c, n, room); }
void __explicit_bzero_chk(void *to, size_t n, size_t room) { fill(to, 0, n, room); }
char *__strcpy_chk(char *to, const char *from, size_t room) { return made(strcpy(to, from), to, room); }
char *__stpcpy_chk(char *to, const char *from, size_t room) { return made(stpcpy(to, from), to, room); }
char *__strcat_chk(char *to, const char *from, size_t room) { return made(strcat(to, from), to, room); }
char *__strncat_chk(char *to, const char *from, size_t n, size_t room) { return made(strncat(to, from, n), to, room); }

void *__memmove_chk(void *to, const void *from, size_t n, size_t room) {
  __lutra_copy(to, from, n);
  REQUIRE_ROOM(n, room);
  return to;
}

char *__strncpy_chk(char *to, const char *from, size_t n, size_t room) {
  strncpy(to, from, n);
  REQUIRE_ROOM(n, room);
  return to;
}

/* Gives the word of an fd_set that holds a descriptor. */
long __fdelt_chk(long descriptor) {
  enum { SET_SIZE = 1024 };
  REQUIRE_ROOM((size_t)descriptor, SET_SIZE - 1);
  return descriptor / (8 * sizeof(long));
}
