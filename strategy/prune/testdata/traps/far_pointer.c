// A pointer that is far from its object may be null, so one that is near does not vouch for it.
#include "../harness.h"

static char text[4];

int main(void) {
  char *p;
  either(p = text + 1, p = text - (1L << 46));
  if (!p)
    sink = 1; // want unknown approximation
}
