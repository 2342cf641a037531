// The difference reaches the test through a store.
#include "../harness.h"

static int cell;

int main(void) {
  int value;
  either(value = 0, value = 1);
  cell = value;
  crossroads();
  if (cell == 1)
    sink = 1; // want reachable
}
