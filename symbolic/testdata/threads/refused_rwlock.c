// This is glibc's PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP, with which a writer that waits keeps readers out.
// lutra: --targets-only
#include <pthread.h>

static union { pthread_rwlock_t lock; char bytes[56]; } u = {.bytes[48] = 2};

static void *write_it(void *unused) { return pthread_rwlock_wrlock(&u.lock), unused; }

int main(void) {
  pthread_t t;
  pthread_rwlock_rdlock(&u.lock);
  pthread_create(&t, 0, write_it, 0);
  if (pthread_rwlock_tryrdlock(&u.lock))
    return 1; // want unknown unsupported
}
