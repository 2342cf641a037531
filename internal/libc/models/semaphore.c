/* Unnamed semaphores. */
#include <lutra/threads.h>

struct semaphore {
  _Atomic int value, shared;
};

int sem_init(struct semaphore *s, int shared, unsigned value) {
  if (value > MOST_COUNT)
    return FAIL(EINVAL);
  __lutra_fill(s, 0, sizeof *s);
  s->value = __lutra_pin(value);
  s->shared = shared;
  return 0;
}

int sem_destroy(struct semaphore *s) { return 0; }

static int take(struct semaphore *s) {
  if (s->value <= 0)
    return 0;
  s->value--;
  __lutra_acquire(&s->value);
  return 1;
}

int sem_wait(struct semaphore *s) {
  s = __lutra_split_pointer(s);
  __lutra_await(s, UPDATES | COUNTED, &s->value, 1, MOST_COUNT);
  if (take(s))
    return 0;
  if (s->shared)
    __lutra_refuse("waiting for another process");
  __lutra_hang(0);
  return 0;
}

int sem_timedwait(struct semaphore *s, const struct timespec *deadline) {
  s = __lutra_split_pointer(s);
  __lutra_await(s, UPDATES | COUNTED | MAY_TIME_OUT, &s->value, 1, MOST_COUNT);
  return take(s) ? 0 : FAIL(__lutra_time_out(WALL_CLOCK, deadline));
}

int sem_trywait(struct semaphore *s) {
  s = __lutra_split_pointer(s);
  STEP(s, UPDATES | COUNTED);
  return take(s) ? 0 : FAIL(EAGAIN);
}

int sem_post(struct semaphore *s) {
  s = __lutra_split_pointer(s);
  STEP(s, UPDATES | COUNTED);
  if (s->value == MOST_COUNT)
    return FAIL(EOVERFLOW);
  s->value++;
  __lutra_release(&s->value);
  return 0;
}

int sem_getvalue(struct semaphore *s, int *value) {
  s = __lutra_split_pointer(s);
  STEP(s, READS);
  *value = s->value;
  return 0;
}
