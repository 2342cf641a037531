// lutra: --detect all
#include <assert.h>
#include <errno.h>
#include <pthread.h>

int __VERIFIER_nondet_int(void);
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t c = PTHREAD_COND_INITIALIZER;
static int items;

static void *careful(void *unused) {
  pthread_mutex_lock(&m);
  while (!items)
    pthread_cond_wait(&c, &m);
  assert(items-- > 0);
  pthread_mutex_unlock(&m);
  return unused;
}

static void *trusting(void *unused) {
  pthread_mutex_lock(&m);
  if (!items)
    pthread_cond_wait(&c, &m);
  assert(items > 0); // want fault assertion
  pthread_mutex_unlock(&m);
  return unused;
}

static void *impatient(void *unused) {
  struct timespec deadline = {0};
  pthread_mutex_lock(&m);
  if (pthread_cond_timedwait(&c, &m, &deadline) == ETIMEDOUT)
    items = 0; // want reachable
  else
    items = 1; // want reachable
  pthread_mutex_unlock(&m);
  return unused;
}

static void produce(void) {
  pthread_mutex_lock(&m);
  items++;
  pthread_cond_signal(&c);
  pthread_mutex_unlock(&m);
}

int main(void) {
  pthread_t t, u;
  int which = __VERIFIER_nondet_int();
  pthread_create(&t, 0, which == 0 ? careful : which == 1 ? trusting : impatient, 0);
  if (which == 0) {
    pthread_create(&u, 0, careful, 0);
    produce();
  }
  if (which == 0 || which == 1)
    produce();
  pthread_join(t, 0);
  if (which == 0)
    pthread_join(u, 0);
  pthread_cond_destroy(&c);
}
