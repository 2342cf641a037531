/* A use of addresses that has few cases is followed in every layout. */
#include "harness.h"
#include <stdint.h>

static int overlap(const char *a, const char *b, size_t n) { return !(a + n <= b || b + n <= a); }

static unsigned sum(const unsigned char *p, size_t n) {
  unsigned total = 0;
  for (; n && (uintptr_t)p & 3; n--)
    total += *p++;
  for (; n >= 4; n -= 4, p += 4)
    total += p[0] + p[1] + p[2] + p[3];
  while (n--)
    total += *p++;
  return total;
}

int main(void) {
  char *p = malloc(100), *q = malloc(100), *r = malloc(100);
  unsigned char bytes[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  switch (any_byte()) {
  case 0:
    if (((unsigned)(uintptr_t)p | (unsigned)(uintptr_t)q) & 7 || (int)(intptr_t)p % 4 || (-(uintptr_t)(p + 3) & 7) != 5)
      sink = 1; // want unreachable
    break;
  case 1:
    if (sum(bytes, 9) != 45)
      sink = 1; // want unreachable
    break;
  case 2: {
    char *line = (char *)((uintptr_t)p + 63 & ~(uintptr_t)63);
    line[51] = 1;
    if ((uintptr_t)line % 64 || line < p || line - p > 48)
      sink = 1; // want unreachable
    break;
  }
  case 3:
    if (overlap(p, q, any_byte() % 101) || q + 5 >= p && q + 5 < p + 100 || p < q && q < r && r < p)
      sink = 1; // want unreachable
    break;
  case 4:
    if ((uintptr_t)(q + 1) - (uintptr_t)p < 100)
      sink = 1; // want unreachable
    break;
  case 5: {
    uintptr_t keeps = -(uintptr_t)(any_byte() < 10);
    char *guarded = (char *)((uintptr_t)p & keeps);
    if (guarded && guarded != p)
      sink = 1; // want unreachable
    break;
  }
  case 6:
    if ((uintptr_t)bytes % 4 == 3)
      sink = 1; // want unknown approximation
    break;
  case 7:
    if ((uintptr_t)q - (uintptr_t)p == 112)
      sink = 1; // want unknown approximation
    break;
  case 8:
    if (p + 100 >= q && p < q)
      sink = 1; // want unknown approximation
    break;
  case 9:
    if (p < q != q < p && q - p + any_byte() != 0)
      sink = 1; // want reachable
  }
}
