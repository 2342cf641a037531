/* Read-write locks. Like glibc's by default, they let a reader in while a writer waits. */
#include <lutra/threads.h>

struct rwlock {
  _Atomic int state; /* the number of readers, or the ME of the writer */
  _Atomic int read;  /* what readers release, which only a writer acquires */
  int unused[sizeof(long) == 8 ? 10 : 4];
  _Atomic byte kind; /* where glibc's initialisers put it */
};
enum { KEEPS_READERS_OUT = 2 };

/* How many read locks the thread holds, of any lock. */
static _Thread_local _Atomic int reading;

static int take(struct rwlock *l, int writes) {
  if (HAS_THREADS() && l->kind == KEEPS_READERS_OUT)
    __lutra_refuse("a read-write lock that prefers writers");
  if (writes ? l->state != 0 : l->state < 0)
    return EBUSY;
  __lutra_acquire(&l->state);
  if (writes) {
    __lutra_acquire(&l->read);
    l->state = ME;
  } else {
    l->state++;
    reading++;
  }
  return 0;
}

static int try_to_lock(struct rwlock *l, int writes) { return STEP(l, UPDATES | COUNTED), take(l, writes); }

static int lock(struct rwlock *l, int writes, int timed) {
  if (l->state == ME) {
    STEP(NULL, COUNTED);
    __lutra_relock();
    return EDEADLK;
  }
  AWAIT(timed, l, UPDATES | COUNTED, &l->state, 0, writes ? 0 : MOST_COUNT);
  int error = take(l, writes);
  if (error && !timed)
    __lutra_hang(0);
  return error;
}

static int lock_until(struct rwlock *l, int writes, const struct timespec *deadline) {
  int error = lock(__lutra_split_pointer(l), writes, 1);
  return error == EBUSY ? __lutra_time_out(WALL_CLOCK, deadline) : error;
}

int pthread_rwlock_unlock(struct rwlock *l) {
  l = __lutra_split_pointer(l);
  STEP(l, UPDATES | COUNTED);
  if (l->state == ME) {
    l->state = 0;
    __lutra_release(&l->state);
  } else if (l->state > 0 && reading) {
    l->state--;
    reading--;
    __lutra_release(&l->read);
  } else {
    __lutra_stray_unlock();
    __lutra_refuse("what follows the unlocking of a read-write lock that is not held");
  }
  return 0;
}

int pthread_rwlock_init(struct rwlock *l, const int *attributes) { return __lutra_fill(l, 0, sizeof *l), 0; }
int pthread_rwlock_destroy(struct rwlock *l) { return 0; }
int pthread_rwlock_rdlock(struct rwlock *l) { return lock(__lutra_split_pointer(l), 0, 0); }
int pthread_rwlock_wrlock(struct rwlock *l) { return lock(__lutra_split_pointer(l), 1, 0); }
int pthread_rwlock_tryrdlock(struct rwlock *l) { return try_to_lock(__lutra_split_pointer(l), 0); }
int pthread_rwlock_trywrlock(struct rwlock *l) { return try_to_lock(__lutra_split_pointer(l), 1); }
int pthread_rwlock_timedrdlock(struct rwlock *l, const struct timespec *deadline) { return lock_until(l, 0, deadline); }
int pthread_rwlock_timedwrlock(struct rwlock *l, const struct timespec *deadline) { return lock_until(l, 1, deadline); }
