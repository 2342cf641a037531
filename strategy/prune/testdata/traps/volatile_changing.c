// A register may change between two reads, whatever a path has stored in it.
#include "../harness.h"

extern volatile int status;

int main(void) {
  either(status = 1, status = 2);
  int first = status;
  crossroads();
  if (first != status)
    sink = 1; // want reachable
}
