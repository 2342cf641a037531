// lutra: --detect leak,signed-overflow,uninitialised,abort
#include "harness.h"

struct padded { char c; int i; unsigned low : 3, high : 5; };
static void *kept;

int main(void) {
  int n = any_int(), unset;
  switch (any_byte()) {
  case 0:
    sink = n + 1; // want fault signed-overflow
    if (n == 2147483647)
      sink = 1; // want reachable
    sink = -n; // want fault signed-overflow
    sink = (unsigned)n + 1u; // want no fault
    sink = (long)n * 3 > 0; // want no fault
    sink = (long)n * 0x7fffffffffffL > 0; // want fault signed-overflow
    break;
  case 1:
    if (n > 0)
      unset = 1;
    sink = unset; // want fault uninitialised
    break;
  case 2: {
    struct padded p, q;
    p.c = p.i = p.low = 1;
    q = p;
    if (q.c + q.i + q.low == 3) // want no fault
      sink = q.high + 1; // want fault uninitialised
    break;
  }
  case 3: {
    void **outer = malloc(sizeof *outer); // want fault leak
    *outer = malloc(1); // want fault leak
    kept = malloc(1); // want no fault
    break;
  }
  case 4: {
    char *held = malloc(1); // want no fault
    exit(held == NULL);
  }
  case 5: {
    __int128 large = (__int128)1 << 126, least = large * -2; // want no fault
    sink = large + (large - 1) > 0; // want no fault
    sink = large + large > 0; // want fault signed-overflow
    sink = least - 1 > 0; // want fault signed-overflow
    sink = -least > 0; // want fault signed-overflow
    sink = large * 2 > 0; // want fault signed-overflow
    sink = large * 4 > 0; // want fault signed-overflow
    sink = large * large > 0; // want fault signed-overflow
    sink = least * -1 > 0; // want fault signed-overflow
    sink = least * 0 > 0; // want no fault
    sink = ((__int128)1 << 126) * 2 > 0; // want fault signed-overflow
    sink = (unsigned __int128)large * 4 > 0; // want no fault
    break;
  }
  case 6:
    abort(); // want fault abort
  }
  return 0;
}
