/* Barriers. As in glibc, the last thread to come is the serial one. */
#include <lutra/threads.h>

struct barrier {
  _Atomic int last; /* the ME of the thread that came last, or 0 */
  _Atomic unsigned arrived, count;
};
enum { SERIAL_THREAD = -1 };

int pthread_barrier_init(struct barrier *b, const int *attributes, unsigned count) {
  if (!IN_RANGE(count, 1, MOST_COUNT - 1))
    return EINVAL;
  __lutra_fill(b, 0, sizeof *b);
  b->count = count;
  return 0;
}

int pthread_barrier_destroy(struct barrier *b) { return 0; }

int pthread_barrier_wait(struct barrier *b) {
  __lutra_premise(STATE_PREMISE); /* for the threads that came before the entry */
  b = __lutra_split_pointer(b);
  STEP(b, UPDATES | COUNTED);
  __lutra_release(&b->last);
  if (++b->arrived < b->count) {
    struct thread *self = THREAD_OF(ME);
    self->earlier = b->last;
    b->last = ME;
    if (__lutra_await(NULL, COUNTED, &self->ready, 1, 1) == ALONE)
      __lutra_hang(0);
    __lutra_acquire(&self->ready);
    self->ready = self->earlier = 0;
    return 0;
  }
  __lutra_acquire(&b->last);
  for (int me = b->last; me; me = THREAD_OF(me)->earlier) {
    THREAD_OF(me)->ready = 1;
    __lutra_release(&THREAD_OF(me)->ready);
  }
  b->last = b->arrived = 0;
  return SERIAL_THREAD;
}
