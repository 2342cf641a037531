// lutra: --detect uninitialised
/* Bytes that leave the program are checked, also where their object has become an array. */
#include "harness.h"
#include <string.h>
#include <unistd.h>

int main(void) {
  char large[5000], small[200];
  unsigned n = any_int(), i = any_int() & 4095;
  if (n >= sizeof small)
    return 0;
  switch (any_byte()) {
  case 0:
    memset(small, 1, n);
    write(1, small, n);     // want no fault
    write(1, small, n + 1); // want fault uninitialised
    break;
  case 1:
    large[i] = 1;
    write(1, large + i, 1); // want no fault
    write(1, large, 2);     // want fault uninitialised
    break;
  case 2:
    memset(large, 1, 4000);
    memcpy(large + 100, large + 3900, n);
    write(1, large, 200); // want no fault
    write(1, large, 201); // want fault uninitialised
  }
  return 0;
}
