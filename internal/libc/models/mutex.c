/* Mutexes, spin locks and pthread_once. Each has a word that is 0 while it is free, and
   otherwise the ME of its holder. */
#include <lutra/threads.h>

/* Waits until a word is free, and reports whether it is. */
static int claim(_Atomic int *holder, int timed) {
  if (*holder == ME)
    __lutra_relock();
  if (timed)
    __lutra_await(holder, UPDATES | COUNTED | MAY_TIME_OUT, holder, 0, 0);
  else
    __lutra_await(holder, CLAIMS | COUNTED, holder, 0, 0);
  if (*holder && timed)
    return 0;
  if (*holder)
    __lutra_hang(0);
  *holder = ME;
  __lutra_acquire(holder);
  return 1;
}

static int try_to_claim(_Atomic int *holder) {
  STEP(holder, UPDATES | COUNTED);
  if (*holder)
    return EBUSY;
  *holder = ME;
  __lutra_acquire(holder);
  return 0;
}

/* glibc frees the word whoever holds it. */
static int give_up(_Atomic int *holder) {
  if (*holder == ME) {
    STEP(holder, RELEASES | COUNTED);
  } else {
    STEP(holder, UPDATES | COUNTED);
    __lutra_stray_unlock();
  }
  *holder = 0;
  __lutra_release(holder);
  return 0;
}

/* The result of a call that neither takes nor frees the lock. */
static int at_once(int result) { return STEP(NULL, COUNTED), result; }

static int use_destroyed(struct mutex *m) { return STEP(m, READS | COUNTED), EINVAL; }

static int lock(struct mutex *m, int timed) {
  if (m->kind == DESTROYED)
    return use_destroyed(m);
  if (m->holder == ME && m->kind == RECURSIVE)
    return m->depth++, at_once(0);
  if (m->holder == ME && m->kind == CHECKED)
    return at_once(EDEADLK);
  if (!claim(&m->holder, timed))
    return ETIMEDOUT;
  if (m->kind != DESTROYED)
    return 0;
  m->holder = 0; /* it was destroyed while the thread stood before it */
  return EINVAL;
}

int __lutra_mutex_lock(struct mutex *m) { return lock(__lutra_split_pointer(m), 0); }

int __lutra_mutex_timedlock(struct mutex *m, const struct timespec *deadline) {
  int error = lock(__lutra_split_pointer(m), 1);
  return error == ETIMEDOUT ? __lutra_time_out(WALL_CLOCK, deadline) : error;
}

int __lutra_mutex_trylock(struct mutex *m) {
  m = __lutra_split_pointer(m);
  if (m->kind == DESTROYED)
    return use_destroyed(m);
  if (m->holder == ME && m->kind == RECURSIVE)
    return m->depth++, at_once(0);
  return try_to_claim(&m->holder);
}

int __lutra_mutex_unlock(struct mutex *m) {
  m = __lutra_split_pointer(m);
  if (m->kind == DESTROYED)
    return use_destroyed(m);
  if (m->holder != ME && IN_RANGE(m->kind, RECURSIVE, CHECKED))
    return at_once(EPERM);
  if (m->kind == RECURSIVE && m->depth)
    return m->depth--, at_once(0);
  return give_up(&m->holder);
}

int pthread_mutex_init(struct mutex *m, const int *kind) {
  __lutra_fill(m, 0, sizeof *m);
  m->kind = kind ? *kind : NORMAL;
  return 0;
}

int pthread_mutex_destroy(struct mutex *m) {
  m = __lutra_split_pointer(m);
  STEP(m, UPDATES);
  if (m->holder)
    return EBUSY;
  m->kind = DESTROYED;
  return 0;
}

int pthread_mutex_lock(struct mutex *m) { return __lutra_mutex_lock(m); }
int pthread_mutex_timedlock(struct mutex *m, const struct timespec *deadline) { return __lutra_mutex_timedlock(m, deadline); }
int pthread_mutex_trylock(struct mutex *m) { return __lutra_mutex_trylock(m); }
int pthread_mutex_unlock(struct mutex *m) { return __lutra_mutex_unlock(m); }

int pthread_spin_init(int *holder, int shared) { return *holder = 0; }
int pthread_spin_destroy(int *holder) { return 0; }
int pthread_spin_lock(_Atomic int *holder) { return !claim(__lutra_split_pointer(holder), 0); }
int pthread_spin_trylock(_Atomic int *holder) { return try_to_claim(__lutra_split_pointer(holder)); }
int pthread_spin_unlock(_Atomic int *holder) { return give_up(__lutra_split_pointer(holder)); }

static void abandon(void *state) {
  *(_Atomic int *)state = 0;
  __lutra_release(state);
}

/* If the thread ends within f, the next call runs f again. */
static void run_abandonably(_Atomic int *state, void (*f)(void)) {
  struct cleanup on_exit = {abandon, state, __lutra_cleanups};
  __lutra_cleanups = &on_exit;
  f();
  __lutra_cleanups = on_exit.outer;
}

void __lutra_once(_Atomic int *state, void (*f)(void)) {
  enum { DONE = 2 };
  state = __lutra_split_pointer(state);
  if (*state > 0)
    STEP(state, READS | COUNTED);
  else
    __lutra_await(state, CLAIMS | COUNTED, state, 0, MOST_COUNT);
  if (*state < 0)
    __lutra_hang(0);
  __lutra_acquire(state);
  if (!*state) {
    *state = ME;
    if (HAS_THREADS())
      run_abandonably(state, f);
    else
      f();
    *state = DONE;
    __lutra_release(state);
  }
}

int pthread_once(_Atomic int *state, void (*f)(void)) { return __lutra_once(state, f), 0; }
