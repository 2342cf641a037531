/* The input of a libFuzzer harness, which is the standard input. */
#include <lutra/model.h>

size_t __lutra_stdin_bytes(byte *, size_t, size_t);

/* Returns a heap object of exactly the input's size. That is known only at the end,
   so a long input is read twice. */
void *__lutra_fuzz_input(size_t *size) {
  __lutra_premise(FIRST_CALL_PREMISE);
  byte part[256];
  size_t n = 0, last;
  do
    n += last = __lutra_stdin_bytes(part, n, sizeof part);
  while (last == sizeof part);
  byte *data = __lutra_alloc_reserved(n, 16);
  if (n > last)
    __lutra_stdin_bytes(data, 0, n - last);
  __lutra_copy(data + n - last, part, last);
  *size = n;
  return data;
}

/* The input is reserved, so that a harness which frees it has the fault at its own call. */
static void release(void *data) { __lutra_free(data); }

void __lutra_fuzz_release(void *data) { release(data); }
