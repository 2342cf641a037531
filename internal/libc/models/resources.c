/* Limits, usage, timers and random bytes. No timer expires. */
#include <lutra/files.h>

enum { OPEN_FILES = 7, STACK = 3, RESOURCES = 16, USUAL_OPEN_FILES = 1024 };

static struct limit { u64 soft, hard; } limits[RESOURCES];
static byte is_set[RESOURCES];

static struct limit *limit_of(int resource) {
  __lutra_premise(SYSTEM_PREMISE);
  if (!IN_RANGE(resource, 0, RESOURCES - 1) && FAIL(EINVAL) || CALL_FAILS())
    return NULL;
  resource = __lutra_split(resource);
  if (!is_set[resource])
    limits[resource] = (struct limit){resource == OPEN_FILES ? USUAL_OPEN_FILES : resource == STACK ? 8 << 20 : -1ULL, resource == OPEN_FILES ? 1 << 19 : -1ULL};
  is_set[resource] = 1;
  return &limits[resource];
}

static int set_limit(int resource, u64 soft, u64 hard) {
  struct limit *limit = limit_of(resource);
  if (!limit || soft > hard && FAIL(EINVAL) || hard > limit->hard && FAIL(EPERM))
    return -1;
  *limit = (struct limit){soft, hard};
  return 0;
}

#define LIMITS(n, type)                                                                        \
  int getrlimit##n(int resource, type *to) {                                                   \
    struct limit *limit = limit_of(resource);                                                  \
    return limit ? (to[0] = limit->soft, to[1] = limit->hard, 0) : -1;                         \
  }                                                                                            \
  int setrlimit##n(int resource, const type *from) {                                           \
    return set_limit(resource, from[0] == (type)-1 ? -1ULL : from[0], from[1] == (type)-1 ? -1ULL : from[1]); \
  }

LIMITS(, unsigned long)
LIMITS(64, u64)

int getdtablesize(void) { return __lutra_premise(SYSTEM_PREMISE), USUAL_OPEN_FILES; }

static int give_zeros(void *to, size_t longs) {
  __lutra_premise(SYSTEM_PREMISE);
  if (to)
    __lutra_fill(to, 0, longs * sizeof(long));
  return 0;
}

int getrusage(int who, void *to) {
  REQUIRE_BYTES(to, 1);
  return IN_RANGE(who, -1, 1) ? give_zeros(to, 18) : FAIL(EINVAL);
}

long times(void *to) { return give_zeros(to, 4) + (__lutra_arbitrary() >> 1); }

static unsigned seconds_left;

unsigned alarm(unsigned seconds) {
  unsigned before = seconds_left;
  __lutra_premise(SIGNALS_PREMISE);
  seconds_left = seconds;
  return before;
}

int setitimer(int which, const long *new, long *old) {
  __lutra_premise(SIGNALS_PREMISE);
  REQUIRE_BYTES(new, new ? 4 * sizeof *new : 0);
  return IN_RANGE(which, 0, 2) ? give_zeros(old, 4) : FAIL(EINVAL);
}

static size_t fill_randomly(byte *to, size_t size) {
  for (size_t i = 0; i < size; i++)
    to[i] = __lutra_arbitrary();
  return size;
}

ssize_t getrandom(void *to, size_t size, unsigned flags) {
  return __lutra_call_fails() && (ssize_t)(size = __lutra_fall_short(size)) < 0 ? -1 : fill_randomly(to, size);
}

int getentropy(void *to, size_t size) { return size > 256 ? FAIL(EIO) : CALL_FAILS() ? -1 : (fill_randomly(to, size), 0); }
unsigned arc4random(void) { return __lutra_arbitrary(); }
void arc4random_buf(void *to, size_t size) { fill_randomly(to, size); }

unsigned arc4random_uniform(unsigned bound) {
  unsigned value = __lutra_arbitrary();
  return SELECT(value < bound, value, 0u);
}
