// A witness that supposes a value which nothing here is seen to write confirms nothing.
#include <stdlib.h>

int __VERIFIER_nondet_int(void);
extern int scale, verbose;
static volatile unsigned ticks;
static int slots[4];

static void tick(void) { ticks = (ticks + 1) % 4; }
__attribute__((section(".isr_vector"), used)) void (*const vectors[])(void) = {tick};

int main(void) {
  int *p;
  switch (__VERIFIER_nondet_int()) {
  case 0:
    return slots[ticks]; // out-of-bounds read => conditional: a handler or a device
  case 1:
    return 100 / scale; // division by zero => conditional: what has no definition
  case 2:
    p = malloc(sizeof *p);
    if (verbose) slots[0]++;
    *p = 1; // null pointer dereference => confirmed: an allocation fails
    free(p);
  }
  return 0;
}
