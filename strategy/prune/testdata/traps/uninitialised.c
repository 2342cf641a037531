// Bytes that were never written differ once a path has tested them.
#include "../harness.h"

int main(void) {
  int junk[2];
  either(assume(junk[1] == 0), (void)0);
  if (junk[1] == 7)
    sink = 1; // want reachable
}
