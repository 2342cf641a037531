// lutra: --preemptions 0
#include <pthread.h>

static int total;
static void *add(void *unused) { return total++, unused; }

int main(void) {
  pthread_t a, b;
  pthread_create(&a, 0, add, 0);
  pthread_create(&b, 0, add, 0);
  pthread_join(a, 0);
  pthread_join(b, 0);
  if (total == 1)
    return 1; // want unknown bound
  return 0;   // want reachable
}
