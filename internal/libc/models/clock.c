/* Clocks. The date is any from 1970 to 2038, and any time passes between two readings. Only
   a wait takes a clock further. A concrete run sees clocks that only sleeping moves. */
#include <lutra/errors.h>
#include <lutra/model.h>
#include <lutra/threads.h>
#include <lutra/timespec.h>

enum { BILLION = 1000000000, SOME_DATE = 1700000000, SOME_UPTIME = 100000, LAST_SECOND = 0x7fffffff };

#define LAST_WAITED_SECOND (sizeof(time_t) == 8 ? 1ULL << 40 : LAST_SECOND)

/* Linux's numbers. */
enum { WALL, MONOTONIC, PROCESS, THREAD, RAW, COARSE_WALL, COARSE_MONOTONIC, SINCE_BOOT, CLOCKS };

#define MEASURES_WORK(which) IN_RANGE(which, PROCESS, THREAD)

/* Each goes its own way, from its first reading. */
static struct timespec clocks[CLOCKS];
static byte started[CLOCKS], has_waited;

/* The clock stops at the end of the second last. */
static void advance(struct timespec *clock, unsigned seconds, unsigned nanoseconds, u64 last) {
  nanoseconds += clock->tv_nsec;
  int carry = nanoseconds >= BILLION;
  u64 second = (u64)clock->tv_sec + seconds + carry;
  nanoseconds = SELECT(carry, nanoseconds - BILLION, nanoseconds);
  clock->tv_nsec = SELECT(second > last, BILLION - 1u, nanoseconds);
  clock->tv_sec = MIN(second, last);
}

static struct timespec *read_clock(int which, int precise) {
  struct timespec *clock = &clocks[which];
  if (!started[which] && !MEASURES_WORK(which)) {
    started[which] = 1;
    clock->tv_sec = (__lutra_arbitrary() ^ (which == WALL ? SOME_DATE : SOME_UPTIME)) & LAST_SECOND;
  }
  unsigned nanoseconds = precise ? __lutra_arbitrary() : 0;
  u64 last = SELECT(has_waited & (clock->tv_sec > LAST_SECOND), (u64)clock->tv_sec, (u64)LAST_SECOND);
  advance(clock, __lutra_arbitrary(), MIN(nanoseconds, BILLION - 1u), last);
  return clock;
}

/* A real date may be set, and so go back. */
static struct timespec *read_date(int precise) {
  __lutra_premise(CLOCK_PREMISE);
  return read_clock(WALL, precise);
}

time_t time(time_t *result) {
  time_t now = read_date(0)->tv_sec;
  if (result)
    *result = now;
  return now;
}

long clock(void) {
  struct timespec *used = read_clock(PROCESS, 1);
  return used->tv_sec * 1000000UL + (unsigned)used->tv_nsec / 1000;
}

int gettimeofday(struct timeval *now, void *zone) {
  if (zone)
    __lutra_fill(zone, 0, 2 * sizeof(int));
  if (now) {
    struct timespec *date = read_date(1);
    *now = (struct timeval){date->tv_sec, (unsigned)date->tv_nsec / 1000};
  }
  return 0;
}

int clock_gettime(int which, struct timespec *now) {
  if (!IN_RANGE(which, WALL, CLOCKS - 1))
    __lutra_refuse("this clock");
  *now = which == WALL || which == COARSE_WALL ? *read_date(1) : *read_clock(__lutra_split(which), 1);
  return 0;
}

int timespec_get(struct timespec *now, int base) {
  if (base != 1)
    return 0;
  *now = *read_date(1);
  return 1;
}

static int pass(unsigned seconds, unsigned nanoseconds) {
  for (int which = 0; which < CLOCKS; which++)
    if (started[which]) {
      has_waited = 1;
      advance(&clocks[which], seconds, nanoseconds, LAST_WAITED_SECOND);
    }
  STEP(NULL, YIELDS);
  return 0;
}

int __lutra_time_out(int which, const struct timespec *deadline) {
  struct timespec *clock = &clocks[which], until = *deadline;
  if ((unsigned long)until.tv_nsec >= BILLION)
    return EINVAL;
  if (started[which]) {
    __lutra_premise(CLOCK_PREMISE);
    int early = (clock->tv_sec < until.tv_sec) | (clock->tv_sec == until.tv_sec) & (clock->tv_nsec < until.tv_nsec);
    has_waited = 1;
    clock->tv_sec = SELECT(early, MIN(until.tv_sec, (time_t)LAST_WAITED_SECOND), clock->tv_sec);
    clock->tv_nsec = SELECT(early, until.tv_nsec, clock->tv_nsec);
  }
  return ETIMEDOUT;
}

/* A sleep is cut short only by a signal's handler. To install one notes a premise, so
   a sleep whose result is dropped need not fork. */
static int is_interrupted(void) {
  if (__lutra_observed() & RESULT_OBSERVED)
    return __lutra_call_fails() && FAIL(EINTR);
  __lutra_premise(STATE_PREMISE);
  return 0;
}

unsigned sleep(unsigned seconds) {
  if (!is_interrupted())
    return pass(seconds, 0);
  unsigned slept = __lutra_arbitrary();
  return seconds - MIN(slept, seconds);
}

int usleep(unsigned microseconds) { return is_interrupted() ? -1 : pass(microseconds / 1000000, microseconds % 1000000 * 1000); }

int nanosleep(const struct timespec *span, struct timespec *left) {
  if ((span->tv_sec < 0) | ((unsigned long)span->tv_nsec >= BILLION))
    return FAIL(EINVAL);
  if (!is_interrupted())
    return pass(MIN(span->tv_sec, (time_t)LAST_SECOND), span->tv_nsec);
  if (left) {
    time_t slept = __lutra_arbitrary() & LAST_SECOND;
    unsigned nanoseconds = __lutra_arbitrary();
    *left = (struct timespec){span->tv_sec - MIN(slept, span->tv_sec), MIN(nanoseconds, BILLION - 1u)};
  }
  return -1;
}

double difftime(time_t end, time_t start) { return (long long)end - start; }
