/* The input of a libFuzzer harness, which is the standard input. */
#include <lutra/model.h>

int __lutra_stdin_byte(size_t);

/* Returns a heap object of exactly the input's size. That is known only at the end,
   so a long input is read twice. */
void *__lutra_fuzz_input(size_t *size) {
  __lutra_premise(FIRST_CALL_PREMISE);
  byte start[256];
  size_t n = 0;
  for (int c; (c = __lutra_stdin_byte(n)) >= 0; n++)
    if (n < sizeof start)
      start[n] = c;
  byte *data = __lutra_alloc(n);
  __lutra_copy(data, start, MIN(n, sizeof start));
  for (size_t i = sizeof start; i < n; i++)
    data[i] = __lutra_stdin_byte(i);
  *size = n;
  return data;
}

void __lutra_fuzz_release(void *data) { __lutra_free(data); }
