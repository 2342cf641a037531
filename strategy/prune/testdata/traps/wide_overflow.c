// lutra: --detect signed-overflow
// The paths differ only in whether a sum of 64 bits overflows.
#include "../harness.h"

int main(void) {
  long n, step = any_byte();
  either(n = 1, n = 0x7fffffffffffff80);
  sink = n + step > 5; // want fault signed-overflow
}
