// lutra: --detect deadlock,lock-misuse
#include <pthread.h>
#include <semaphore.h>

int __VERIFIER_nondet_int(void);
static pthread_mutex_t a, b;
static pthread_cond_t c;
static sem_t s;

static void *backwards(void *unused) {
  pthread_mutex_lock(&b);
  pthread_mutex_lock(&a); // want fault deadlock
  pthread_mutex_unlock(&a);
  pthread_mutex_unlock(&b);
  return unused;
}

static void *misses_the_signal(void *unused) {
  pthread_mutex_lock(&a);
  pthread_cond_wait(&c, &a); // want fault deadlock
  pthread_mutex_unlock(&a);
  return unused;
}

static void *keeps_the_lock(void *unused) { return pthread_mutex_lock(&a), unused; }

int main(void) {
  pthread_t t;
  switch (__VERIFIER_nondet_int()) {
  case 0:
    pthread_create(&t, 0, backwards, 0);
    pthread_mutex_lock(&a);
    pthread_mutex_lock(&b); // want fault deadlock
    pthread_mutex_unlock(&b);
    pthread_mutex_unlock(&a);
    break;
  case 1:
    pthread_create(&t, 0, misses_the_signal, 0);
    pthread_cond_signal(&c);
    pthread_join(t, 0);
    break;
  case 2:
    pthread_create(&t, 0, keeps_the_lock, 0);
    pthread_join(t, 0);
    pthread_mutex_unlock(&a); // want fault lock-misuse
    break;
  case 3:
    pthread_mutex_lock(&a);
    pthread_mutex_lock(&a); // want fault lock-misuse, fault deadlock
    return 1;               // want unreachable
  case 4:
    sem_wait(&s); // want fault deadlock
  }
}
