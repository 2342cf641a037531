// What ends the run in one thread does not keep the others from going first.
#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

int __VERIFIER_nondet_int(void);
void __VERIFIER_assume(int), unseen(void);
static int input, written;

static void *work(void *unused) {
  if (input < 0)
    return 0; // want reachable
  assert(input != 1 || !written); // want fault assertion
  return unused;
}

static void *spin(void *unused) {
  for (;;)
    ;
}

int main(void) {
  pthread_t t;
  input = __VERIFIER_nondet_int();
  pthread_create(&t, 0, spin, 0);
  pthread_create(&t, 0, work, 0);
  __VERIFIER_assume(input >= 0);
  written = 1;
  if (input == 2)
    return 1 / (input - 2); // want fault division
  if (input < 0)
    return 2; // want unreachable
  exit(0);
}
