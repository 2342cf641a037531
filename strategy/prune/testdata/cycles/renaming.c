// States repeat only up to the names of inputs and heap objects.
#include "../harness.h"

struct message { int sent, echoed; };

int main(void) {
  struct message *last = 0;
  while (any_int()) {
    if (last && last->echoed != last->sent + 1)
      sink = 1; // want unreachable
    if (last && last->sent <= 10)
      sink = 2; // want unreachable
    free(last);
    last = malloc(sizeof *last);
    last->sent = any_int();
    assume(last->sent > 10);
    last->echoed = last->sent + 1;
  }
}
