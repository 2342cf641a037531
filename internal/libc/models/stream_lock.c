/* The lock of a stream, which is recursive. Every other call on a stream is one step, and does not wait for it. */
#include <lutra/stream.h>
#include <lutra/threads.h>

/* No other model uses these members. */
#define HOLDER(f) ((_Atomic int *)&(f)->_old_offset)
#define DEPTH(f) (*(_Atomic int *)&(f)->_markers)

static int lock(FILE *f, int waits) {
  if (!HAS_THREADS()) {
    REQUIRE_BYTES(f, 1);
    return 0;
  }
  f = __lutra_split_pointer(f);
  if (*HOLDER(f) == ME)
    return DEPTH(f)++, 0;
  if (waits)
    __lutra_await(HOLDER(f), CLAIMS, HOLDER(f), 0, 0);
  else
    STEP(HOLDER(f), UPDATES);
  if (*HOLDER(f) && waits)
    __lutra_refuse("waiting for a stream that was locked before the entry");
  if (*HOLDER(f))
    return EBUSY;
  *HOLDER(f) = ME;
  __lutra_acquire(HOLDER(f));
  return 0;
}

void flockfile(FILE *f) { lock(f, 1); }
int ftrylockfile(FILE *f) { return lock(f, 0); }

void funlockfile(FILE *f) {
  if (!HAS_THREADS()) {
    REQUIRE_BYTES(f, 1);
    return;
  }
  f = __lutra_split_pointer(f);
  if (*HOLDER(f) != ME)
    __lutra_refuse("unlocking a stream that the thread does not hold");
  if (DEPTH(f)) {
    DEPTH(f)--;
    return;
  }
  STEP(HOLDER(f), RELEASES);
  *HOLDER(f) = 0;
  __lutra_release(HOLDER(f));
}
