// lutra: run
// A long copy goes in chunks, which must not show where the ranges overlap.
#include <string.h>
enum { N = 9000 };
static long cells[N];
static long *pointers[N];
int main(void) {
  for (int shift = 1; shift < 5000; shift *= 17) {
    for (int i = 0; i < N; i++) cells[i] = i, pointers[i] = cells + i;
    memmove(pointers + shift, pointers, (N - shift) * sizeof *pointers);
    for (int i = shift; i < N; i++) if (*pointers[i] != i - shift) return 1;
    memmove((char *)cells + shift, cells, sizeof cells - shift);
    memmove(cells, (char *)cells + shift, sizeof cells - shift);
    for (int i = 0; i < N - shift; i++) if (cells[i] != i) return 2;
  }
  return 7; // want status 7
}
