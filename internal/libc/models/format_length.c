/* Length modifiers, which the printf and scanf families share. */
#include <lutra/model.h>

/* Reads a length modifier as a size in bytes; 0 if there is none. "L" and "ll"
   give 9, which is 8 for an integer and a long double for a float. */
int __lutra_read_length(const char **at) {
  switch (*(*at)++) {
  case 'h': return **at == 'h' ? (++*at, 1) : 2;
  case 'l': return **at == 'l' ? (++*at, 9) : sizeof(long);
  case 'L': case 'q': return 9;
  case 'j': return 8;
  case 'z': case 'Z': case 't': return sizeof(size_t);
  }
  --*at;
  return 0;
}

void __lutra_store_integer(void *to, int size, u64 value) {
  __lutra_copy(to, &value, size == 0 ? 4 : size == 9 ? 8 : size);
}
