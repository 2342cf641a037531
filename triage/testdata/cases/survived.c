// A native run goes on from each of the earlier faults here, and then divides by zero.
#include <setjmp.h>
#include <stdlib.h>

int __VERIFIER_nondet_int(void);
static jmp_buf back;
static int divisor = 1;

static void read_and_jump(char *p) {
  divisor = *p & 0;
  longjmp(back, 1);
}

static int jumps(void) {
  char *p = malloc(1);
  if (!p) return 0;
  free(p);
  if (setjmp(back) || __VERIFIER_nondet_int())
    return 4 / divisor; // division by zero => undecided: may hide one here
  read_and_jump(p);
  abort();
}

static int drops_load(int *p) {
  int n = 1;
  if (!p) *p, n = 0;
  return 4 / n; // division by zero => undecided: may hide one here
}

static int drops_quotient(int k) {
  int n = 1;
  if (!k) 1 / k, n = 0;
  return 4 / n; // division by zero => undecided: may hide one here
}

int main(void) {
  switch (__VERIFIER_nondet_int()) {
  case 0: return drops_load(__VERIFIER_nondet_int() ? &divisor : NULL);
  case 1: return drops_quotient(__VERIFIER_nondet_int());
  }
  return jumps();
}
