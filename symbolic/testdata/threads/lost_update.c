// lutra: --detect data-race
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

static int plain, locked;
static atomic_int counted;
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;

static void *add(void *unused) {
  plain++; // want fault data-race
  counted++;
  __sync_fetch_and_add(&counted, 1);
  pthread_mutex_lock(&m);
  locked++;
  pthread_mutex_unlock(&m);
  return unused;
}

int main(void) {
  pthread_t a, b;
  pthread_create(&a, 0, add, 0);
  pthread_create(&b, 0, add, 0);
  pthread_join(a, 0);
  pthread_join(b, 0);
  assert(locked == 2 && counted == 4);
  assert(plain == 2); // want fault assertion
}
