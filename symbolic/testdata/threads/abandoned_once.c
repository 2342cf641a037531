// glibc lets another thread run the routine again.
#include <pthread.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static int tries;

static void set_up(void) {
  if (!tries++)
    pthread_exit(0);
}

static void *work(void *unused) { return pthread_once(&once, set_up), unused; }

int main(void) {
  pthread_t t;
  pthread_create(&t, 0, work, 0);
  pthread_join(t, 0);
  work(0);
  if (tries != 2)
    return 2; // want unreachable
  return 1;   // want reachable
}
