/* Clocks. The date is any from 1970 to 2038, and any time passes between two
   readings. A concrete run sees a clock that only sleeping moves. */
#include <lutra/errors.h>
#include <lutra/model.h>
#include <lutra/timespec.h>

enum { BILLION = 1000000000, SOME_DATE = 1700000000, LAST_SECOND = 0x7fffffff };
enum { WALL, MONOTONIC, PROCESS, THREAD, LAST_CLOCK = 7 };

static struct timespec wall, running;

static void advance(struct timespec *clock, unsigned seconds, unsigned nanoseconds) {
  nanoseconds += clock->tv_nsec;
  int carry = nanoseconds >= BILLION;
  clock->tv_nsec = SELECT(carry, nanoseconds - BILLION, nanoseconds);
  clock->tv_sec = MIN((u64)clock->tv_sec + seconds + carry, (u64)LAST_SECOND);
}

static struct timespec *read_clock(struct timespec *clock, int precise) {
  static int started;
  if (clock == &wall && !started) {
    started = 1;
    wall.tv_sec = (__lutra_arbitrary() ^ SOME_DATE) & LAST_SECOND;
  }
  unsigned nanoseconds = precise ? __lutra_arbitrary() : 0;
  advance(clock, __lutra_arbitrary(), MIN(nanoseconds, BILLION - 1u));
  return clock;
}

time_t time(time_t *result) {
  time_t now = read_clock(&wall, 0)->tv_sec;
  if (result)
    *result = now;
  return now;
}

long clock(void) {
  read_clock(&running, 1);
  return running.tv_sec * 1000000UL + (unsigned)running.tv_nsec / 1000;
}

int gettimeofday(struct timeval *now, void *zone) {
  if (zone)
    __lutra_fill(zone, 0, 2 * sizeof(int));
  if (now) {
    read_clock(&wall, 1);
    *now = (struct timeval){wall.tv_sec, (unsigned)wall.tv_nsec / 1000};
  }
  return 0;
}

int clock_gettime(int which, struct timespec *now) {
  if (!IN_RANGE(which, WALL, LAST_CLOCK))
    __lutra_refuse("this clock");
  *now = *read_clock(IN_RANGE(which, PROCESS, THREAD) ? &running : &wall, 1);
  return 0;
}

int timespec_get(struct timespec *now, int base) {
  if (base != 1)
    return 0;
  *now = *read_clock(&wall, 1);
  return 1;
}

static int pass(unsigned seconds, unsigned nanoseconds) {
  advance(&wall, seconds, nanoseconds);
  return 0;
}

unsigned sleep(unsigned seconds) { return pass(seconds, 0); }
int usleep(unsigned microseconds) { return pass(microseconds / 1000000, microseconds % 1000000 * 1000); }

int nanosleep(const struct timespec *span, struct timespec *left) {
  if ((span->tv_sec < 0) | ((unsigned long)span->tv_nsec >= BILLION))
    return FAIL(EINVAL);
  return pass(MIN(span->tv_sec, (time_t)LAST_SECOND), span->tv_nsec);
}

double difftime(time_t end, time_t start) { return (long long)end - start; }
