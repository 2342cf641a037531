/* Copying and filling memory. */
#include <lutra/model.h>

void *memcpy(void *to, const void *from, size_t size) {
  __lutra_copy(to, from, size);
  return to;
}

void *memmove(void *to, const void *from, size_t size) {
  __lutra_copy(to, from, size);
  return to;
}

void *mempcpy(void *to, const void *from, size_t size) {
  __lutra_copy(to, from, size);
  return (char *)to + size;
}

void *memset(void *to, int c, size_t size) {
  __lutra_fill(to, c, size);
  return to;
}

void bcopy(const void *from, void *to, size_t size) { __lutra_copy(to, from, size); }
void bzero(void *to, size_t size) { __lutra_fill(to, 0, size); }
void explicit_bzero(void *to, size_t size) { __lutra_fill(to, 0, size); }
