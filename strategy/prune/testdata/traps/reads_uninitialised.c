// lutra: --detect uninitialised
// The paths differ only in whether a value was initialised.
#include "../harness.h"

int main(void) {
  int x;
  either(x = any_int(), (void)0);
  if (x) // want fault uninitialised
    sink = 1;
}
