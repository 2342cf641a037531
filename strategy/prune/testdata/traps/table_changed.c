// A table counts as constant only in the states that have not written it.
#include "../harness.h"

static int table[4] = {1, 2, 3, 4};

int main(void) {
  either((void)0, table[2] = 9);
  if (table[any_byte() & 3] > 4)
    sink = 1; // want reachable
}
