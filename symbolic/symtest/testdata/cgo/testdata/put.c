#include "ring.go.h"
#include <lutra.h>

int main(void) {
  unsigned i;
  lutra_symbolic(&i, sizeof i, "i");
  if (ring_put(i) != wrap(i))
    return 1; // want unreachable
  return last((_GoString_){"ab", i % 2});
}
