// lutra: --detect stack-overflow
// Each thread has a stack of its own.
#include <pthread.h>

int __VERIFIER_nondet_int(void);
static pthread_barrier_t deepest;

static int descend(int depth) {
  volatile char room[1 << 20]; // want fault stack-overflow
  room[0] = 0;
  return depth ? descend(depth - 1) + room[0] : pthread_barrier_wait(&deepest);
}

static int fits(int depth) {
  volatile char room[1 << 20];
  room[0] = 0;
  return depth ? fits(depth - 1) + room[0] : pthread_barrier_wait(&deepest);
}

static void *work(void *p) { return __VERIFIER_nondet_int() ? fits(5) : descend(9), p; }

int main(void) {
  pthread_t t;
  pthread_barrier_init(&deepest, 0, 2);
  pthread_create(&t, 0, work, 0);
  fits(5);
  pthread_join(t, 0);
}
