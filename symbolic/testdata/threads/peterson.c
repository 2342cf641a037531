// Volatile variables hold only what the threads write, and memory is sequentially consistent.
#include <assert.h>
#include <pthread.h>

static volatile int wants[2], turn, inside;

static void *work(void *p) {
  for (long me = (long)p;;) {
    wants[me] = 1;
    turn = !me;
    while (wants[!me] && turn != me)
      ;
    assert(++inside == 1);
    inside--;
    wants[me] = 0;
  }
}

int main(void) {
  pthread_t t;
  pthread_create(&t, 0, work, (void *)1);
  work(0);
}
