// lutra: --sym-stdin 2
// The end of the input is a choice like any other.
#include "../harness.h"

#include <stdio.h>

int main(void) {
  int wanted;
  either(wanted = 300, wanted = EOF);
  getchar();
  if (getchar() == wanted)
    sink = 1; // want reachable
}
