// A child's memory is not its parent's, and it has no other thread.
// lutra: --targets-only
#include <pthread.h>

int fork(void);
void _exit(int);
static int in_child;

static void *work(void *unused) {
  if (in_child)
    return 0; // want unknown unsupported
  return unused;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, 0, work, 0);
  if (!fork())
    in_child = 1, _exit(0);
  pthread_join(t, 0);
  if (!fork())
    _exit(1); // want reachable
}
