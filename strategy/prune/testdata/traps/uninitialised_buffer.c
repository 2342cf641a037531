// One tested byte among many that were never written still tells two paths apart.
#include "../harness.h"

int main(void) {
  int junk[200];
  either(assume(junk[150] == 0), (void)0);
  if (junk[150] == 7)
    sink = 1; // want reachable
}
