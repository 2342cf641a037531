// A reactive program with a counter that steers nothing.
#include "../harness.h"

static int requests, open, locked;

static void serve(int command) {
  requests++;
  if (command == 1 && !locked)
    open = 1;
  else if (command == 2)
    open = 0;
  else if (command == 3 && !open)
    locked = !locked;
}

int main(void) {
  for (;;) {
    serve(any_int());
    if (open && locked)
      sink = 1; // want unreachable
    if (locked)
      sink = 2; // want reachable
  }
}
