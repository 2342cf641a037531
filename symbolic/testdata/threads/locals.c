// lutra: --detect all
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

static _Thread_local int own = 5;
static pthread_key_t key;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static int made, *escaped;
static _Atomic int cleaned;

static void make_key(void) { made++, pthread_key_create(&key, free); }
static void clean(void *unused) { cleaned++; }

static void *work(void *n) {
  pthread_once(&once, make_key);
  assert(own == 5 && errno == 0 && made == 1 && !pthread_getspecific(key));
  own = errno = (long)n;
  pthread_setspecific(key, malloc(1));
  assert(own == (long)n && errno == (long)n);
  if (own == 1)
    escaped = &own;
  pthread_cleanup_push(clean, 0);
  pthread_exit(n);
  pthread_cleanup_pop(0);
}

int main(void) {
  pthread_t a, b;
  void *result;
  own = errno = 9;
  pthread_create(&a, 0, work, (void *)1);
  pthread_create(&b, 0, work, (void *)2);
  pthread_join(a, 0);
  pthread_join(b, &result);
  assert(own == 9 && errno == 9 && cleaned == 2 && result == (void *)2 && !pthread_equal(a, b));
  return *escaped; // want fault use-after-free
}
