// Nobody can ask for the result of a detached thread.
// lutra: --detect leak
#include <pthread.h>
#include <stdlib.h>

static void *make(void *unused) { return malloc(1); } // want fault leak

int main(void) {
  pthread_t t;
  pthread_create(&t, 0, make, 0);
  pthread_detach(t);
  pthread_exit(0);
}
