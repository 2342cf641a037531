/* Locks, for libraries that take them in a program with one thread. */
#include <lutra/errors.h>
#include <lutra/model.h>

/* The start of glibc's pthread_mutex_t. */
struct mutex {
  int held;
  unsigned count;
  int owner;
#ifdef __LP64__
  unsigned users;
#endif
  int kind;
};

enum { DESTROYED = -1, RECURSIVE = 1, CHECKED, DEADLOCK = 35 };

int pthread_mutexattr_init(int *kind) { return *kind = 0; }
int pthread_mutexattr_destroy(int *kind) { return 0; }

int pthread_mutexattr_settype(int *kind, int wanted) {
  if (!IN_RANGE(wanted, 0, 3))
    return EINVAL;
  *kind = wanted;
  return 0;
}

int pthread_mutex_init(struct mutex *m, const int *kind) {
  *m = (struct mutex){.kind = kind ? *kind : 0};
  return 0;
}

int pthread_mutex_destroy(struct mutex *m) {
  if (m->held)
    return EBUSY;
  m->kind = DESTROYED;
  return 0;
}

static int try_lock(struct mutex *m) {
  if (m->kind == DESTROYED)
    return EINVAL;
  if (m->held && m->kind != RECURSIVE)
    return EBUSY;
  m->held++;
  return 0;
}

int pthread_mutex_trylock(struct mutex *m) { return try_lock(m); }

int pthread_mutex_lock(struct mutex *m) {
  int error = try_lock(m);
  if (error != EBUSY)
    return error;
  if (m->kind != CHECKED)
    __lutra_refuse("waiting for a mutex that the only thread holds");
  return DEADLOCK;
}

int pthread_mutex_unlock(struct mutex *m) {
  if (m->kind == DESTROYED)
    return EINVAL;
  if (!m->held)
    return IN_RANGE(m->kind, RECURSIVE, CHECKED) ? EPERM : 0;
  m->held--;
  return 0;
}

int pthread_once(int *done, void (*f)(void)) {
  if (!*done) {
    *done = 2;
    f();
  }
  return 0;
}
