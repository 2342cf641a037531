/* A run of bytes of the standard input. A concrete run reads them without this model. */
#include <lutra/model.h>

int __lutra_stdin_byte(size_t);

/* Returns how many it has read, which is fewer than most only at the end of the input. */
size_t __lutra_stdin_bytes(byte *to, size_t offset, size_t most) {
  size_t n = 0;
  for (int c; n < most && (c = __lutra_stdin_byte(offset + n)) >= 0; n++)
    to[n] = c;
  return n;
}
