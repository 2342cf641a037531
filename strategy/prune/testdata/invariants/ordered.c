// lutra: --targets-only
// Bounds and orderings, across a call and through memory.
#include "../harness.h"

struct cursor { int at, end; };

static void skip(struct cursor *c) {
  while (c->at < c->end && any_int())
    c->at++;
}

int main(void) {
  struct cursor c = {0, any_int()};
  assume(c.end > 0);
  while (any_int())
    skip(&c);
  if (c.at < 0 || c.at > c.end)
    sink = 1; // want unreachable
}
