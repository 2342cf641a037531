// lutra: --detect all
#include <assert.h>
#include <pthread.h>
#include <semaphore.h>

static pthread_barrier_t barrier;
static pthread_rwlock_t rw = PTHREAD_RWLOCK_INITIALIZER;
static sem_t done;
static int slots[2], total, reads;

static void *work(void *p) {
  long me = (long)p;
  slots[me] = 1;
  pthread_barrier_wait(&barrier);
  assert(slots[!me] == 1);
  pthread_rwlock_wrlock(&rw);
  total++;
  pthread_rwlock_unlock(&rw);
  pthread_rwlock_rdlock(&rw);
  reads += total; // want fault data-race
  pthread_rwlock_unlock(&rw);
  sem_post(&done);
  return p;
}

int main(void) {
  pthread_t t;
  pthread_attr_t detached;
  pthread_attr_init(&detached);
  pthread_attr_setdetachstate(&detached, PTHREAD_CREATE_DETACHED);
  pthread_barrier_init(&barrier, 0, 2);
  sem_init(&done, 0, 0);
  for (long i = 0; i < 2; i++)
    pthread_create(&t, &detached, work, (void *)i);
  sem_wait(&done);
  sem_wait(&done);
  assert(total == 2);
}
