// Two objects differ in address only while both are live.
#include "../harness.h"

int main(void) {
  int *p = malloc(4);
  either(free(p), (void)0);
  if (p == malloc(4))
    sink = 1; // want unknown approximation
}
