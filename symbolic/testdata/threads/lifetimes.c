// lutra: --detect leak
#include <pthread.h>
#include <stdlib.h>

int __VERIFIER_nondet_int(void);
static pthread_mutex_t never;

static void *read_it(void *p) { return (void *)(long)*(int *)p; } // want fault use-after-free
static void *outlive_main(void *p) { return (void *)(long)*(int *)p; } // want fault use-after-free
static void *lock_it(void *p) { return pthread_mutex_lock(p), p; } // want fault use-after-free

static void *lose(void *unused) {
  void *p = malloc(1); // want fault leak
  p = 0;
  return unused;
}

static void *hold(void *unused) {
  void *p = malloc(1);
  pthread_mutex_lock(&never);
  return p;
}

static pthread_t lend_a_local(void) {
  pthread_t t;
  int local = 0;
  pthread_create(&t, 0, read_it, &local);
  return t;
}

int main(void) {
  pthread_t t;
  switch (__VERIFIER_nondet_int()) {
  case 0:
    return pthread_join(lend_a_local(), 0);
  case 1: {
    pthread_mutex_t *m = calloc(1, sizeof *m);
    pthread_create(&t, 0, lock_it, m);
    free(m);
    pthread_exit(0);
  }
  case 2:
    return pthread_create(&t, 0, lose, 0);
  case 3: {
    int own = 0;
    pthread_create(&t, 0, outlive_main, &own);
    pthread_exit(0);
  }
  default:
    pthread_mutex_lock(&never);
    return pthread_create(&t, 0, hold, 0);
  }
}
