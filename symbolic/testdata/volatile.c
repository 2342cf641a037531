#include "harness.h"
extern volatile unsigned STATUS; // a register that the linker script places
static volatile int ready, untouched;
static volatile unsigned char ticks;
struct pair { int a, b; };
static volatile struct pair pair;
// Only a vector table names this.
void isr(void) { ready = 1, ticks++, pair.a = 1; }

static unsigned read_register(volatile unsigned *r) { return *r; }

int main(void) {
  volatile int local = 5;
  if (read_register(&STATUS) != read_register(&STATUS))
    sink = 1; // want reachable
  if (untouched || local != 5)
    sink = 2; // want unreachable
  if (ready == 7)
    sink = 3; // want unreachable
  int changes = 0;
  for (int i = 0, last = ticks; i < 3; i++) {
    int now = ticks;
    changes += now != last;
    last = now;
  }
  if (changes == 3)
    sink = 4; // want reachable
  ready = 0;
  if (ready)
    sink = 5; // want reachable
  struct pair copy = pair;
  if (copy.a)
    sink = 6; // want unknown approximation
}
