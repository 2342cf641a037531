// lutra: --targets-only
// Equalities and congruences hold modulo the word size.
#include "../harness.h"

int main(void) {
  unsigned n = any_int(), left = n, done = 0, odd = 1;
  while (left > 0) {
    left--;
    done += 3;
    odd += 2 * any_int();
  }
  if (done != 3 * n)
    sink = 1; // want unreachable
  if (odd % 2 == 0)
    sink = 2; // want unreachable
}
