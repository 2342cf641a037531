/* The attributes of threads and locks. Those that would share a lock between
   processes, or change whom it prefers, have no model. */
#include <lutra/threads.h>

struct attributes {
  int detached;
  size_t stack_size;
};
enum { LEAST_STACK = 16384, USUAL_STACK = 8 << 20 };

static int choose(int *setting, int wanted, int most) {
  if (!IN_RANGE(wanted, 0, most))
    return EINVAL;
  *setting = wanted;
  return 0;
}

int pthread_attr_init(struct attributes *a) { return *a = (struct attributes){0, USUAL_STACK}, 0; }
int pthread_attr_destroy(struct attributes *a) { return 0; }
int pthread_attr_setdetachstate(struct attributes *a, int detached) { return choose(&a->detached, detached, 1); }
int pthread_attr_getdetachstate(const struct attributes *a, int *detached) { return *detached = a->detached, 0; }
int pthread_attr_setguardsize(struct attributes *a, size_t size) { return 0; }
int pthread_attr_setscope(struct attributes *a, int scope) { return scope == 0 ? 0 : scope == 1 ? ENOTSUP : EINVAL; }

int pthread_attr_setstacksize(struct attributes *a, size_t size) {
  if (size < LEAST_STACK)
    return EINVAL;
  if (size < USUAL_STACK)
    __lutra_premise(STACK_PREMISE);
  a->stack_size = size;
  return 0;
}

int pthread_attr_getstacksize(const struct attributes *a, size_t *size) {
  __lutra_premise(CHOICES_PREMISE);
  *size = a->stack_size;
  return 0;
}

int pthread_mutexattr_init(int *kind) { return *kind = 0; }
int pthread_mutexattr_destroy(int *kind) { return 0; }
int pthread_mutexattr_settype(int *kind, int wanted) { return choose(kind, wanted, 3); }
int pthread_mutexattr_gettype(const int *kind, int *found) { return *found = *kind, 0; }

int pthread_condattr_init(int *clock) { return *clock = 0; }
int pthread_condattr_destroy(int *clock) { return 0; }
int pthread_condattr_setclock(int *clock, int wanted) { return choose(clock, wanted, 1); }

int pthread_rwlockattr_init(int *unused) { return *unused = 0; }
int pthread_rwlockattr_destroy(int *unused) { return 0; }
int pthread_barrierattr_init(int *unused) { return *unused = 0; }
int pthread_barrierattr_destroy(int *unused) { return 0; }

/* These are only remembered, since pthread_cancel has no model. */
static _Thread_local int cancel_state, cancel_type;

static int exchange(int *setting, int wanted, int *old) {
  __lutra_premise(STATE_PREMISE);
  int before = *setting, error = choose(setting, wanted, 1);
  if (!error && old)
    *old = before;
  return error;
}

int pthread_setcancelstate(int state, int *old) { return exchange(&cancel_state, state, old); }
int pthread_setcanceltype(int type, int *old) { return exchange(&cancel_type, type, old); }
