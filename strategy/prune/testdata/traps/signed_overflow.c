// lutra: --detect signed-overflow
// A counter that steers nothing may still overflow.
#include "../harness.h"

int main(void) {
  int count;
  either(count = 0, count = 2147483647);
  count++; // want fault signed-overflow
  return count & 0;
}
