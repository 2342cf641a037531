/* Condition variables. A signal is for any one of the threads that are waiting by then, and
   the schedule decides which takes it. So it is noted at the last of them, and a thread
   is ready while a signal is noted at it or at one that came later. */
#include <lutra/threads.h>

static void require_known(struct condition *c) {
  if (!IN_RANGE(-c->last, 0, MOST_THREADS) || c->last && !THREAD_OF(c->last)->waiting)
    __lutra_refuse("a condition variable that is not known to have been initialised");
}

static void find_ready(struct condition *c) {
  int ready = 0;
  for (int me = c->last; me; me = THREAD_OF(me)->earlier) {
    ready |= THREAD_OF(me)->signals > 0;
    THREAD_OF(me)->ready = ready;
  }
}

int __lutra_cond_wake(struct condition *c, int most) {
  c = __lutra_split_pointer(c);
  STEP(c, UPDATES | COUNTED);
  if (!c->last)
    return 0;
  require_known(c);
  int unsignalled = 0;
  for (int me = c->last; me; me = THREAD_OF(me)->earlier)
    unsignalled += 1 - THREAD_OF(me)->signals;
  THREAD_OF(c->last)->signals += MIN(unsignalled, most);
  find_ready(c);
  return 0;
}

/* Takes the oldest signal that is for the running thread, if any, and leaves the queue. */
static void leave(struct condition *c) {
  struct thread *self = THREAD_OF(ME), *signalled = NULL;
  _Atomic int *link = &c->last;
  for (;; link = &THREAD_OF(*link)->earlier) {
    if (!*link)
      __lutra_refuse("initialising a condition variable at which a thread waits");
    if (THREAD_OF(*link)->signals)
      signalled = THREAD_OF(*link);
    if (*link == ME)
      break;
  }
  if (signalled)
    signalled->signals--;
  if ((*link = self->earlier))
    THREAD_OF(*link)->signals += self->signals;
  self->waiting = self->ready = self->earlier = self->signals = 0;
  find_ready(c);
  __lutra_release(&c->last); /* for whoever destroys it */
}

/* Gives ETIMEDOUT with the mutex held, and leaves the clock to the caller. */
static int wait(struct condition *c, struct mutex *m, int timed) {
  m = __lutra_split_pointer(m);
  if (m->holder != ME && IN_RANGE(m->kind, RECURSIVE, CHECKED))
    return __lutra_mutex_unlock(m);
  STEP(c, UPDATES);
  require_known(c);
  struct thread *self = THREAD_OF(ME);
  self->earlier = c->last;
  self->waiting = 1;
  c->last = ME;
  __lutra_mutex_unlock(m);
  int how = AWAIT(timed, c, UPDATES | MAY_WAKE, &self->ready, 1, 1);
  if (how == ALONE && !timed)
    __lutra_hang(1);
  if (how == ALONE && timed && __lutra_arbitrary() & 1)
    how = WOKEN;
  leave(c);
  __lutra_mutex_lock(m);
  return how == READY || how == WOKEN ? 0 : ETIMEDOUT;
}

int __lutra_cond_wait(struct condition *c, struct mutex *m) { return wait(__lutra_split_pointer(c), m, 0); }

int __lutra_cond_timedwait(struct condition *c, struct mutex *m, const struct timespec *deadline) {
  c = __lutra_split_pointer(c);
  if ((unsigned long)deadline->tv_nsec >= 1000000000)
    return EINVAL;
  int clock = c->clock, error = wait(c, m, 1);
  return error == ETIMEDOUT ? __lutra_time_out(clock & 1, deadline) : error;
}

int pthread_cond_init(struct condition *c, const int *clock) {
  __lutra_fill(c, 0, sizeof *c);
  c->clock = clock ? *clock : WALL_CLOCK;
  return 0;
}

/* glibc waits until the threads that have been woken have left. */
int __lutra_cond_destroy(struct condition *c) {
  c = __lutra_split_pointer(c);
  __lutra_await(c, UPDATES, &c->last, 0, 0);
  __lutra_acquire(&c->last);
  return 0;
}

int pthread_cond_destroy(struct condition *c) { return __lutra_cond_destroy(c); }
int pthread_cond_wait(struct condition *c, struct mutex *m) { return __lutra_cond_wait(c, m); }
int pthread_cond_timedwait(struct condition *c, struct mutex *m, const struct timespec *deadline) { return __lutra_cond_timedwait(c, m, deadline); }
int pthread_cond_signal(struct condition *c) { return __lutra_cond_wake(c, 1); }
int pthread_cond_broadcast(struct condition *c) { return __lutra_cond_wake(c, MOST_THREADS); }
