// An address that an interrupt handler supplies may be valid, also once it has been widened.
#include "../harness.h"

static volatile long mailbox;

void isr(long address) { mailbox = address; }

int main(void) {
  long address = mailbox;
  int n = 0;
  while (any_int())
    n++;
  if (n < 3 || address < 1 << 20)
    return 0;
  *(int *)address = 1;
  sink = 1; // want unknown approximation
}
