// The clock, the process's number and random bytes may be anything, and are no uninitialised values.
// lutra: --detect uninitialised
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(void) {
  time_t start = time(NULL);
  if (start == 12345 && getpid() == 77)
    return 1; // want reachable
  if (time(NULL) - start > 60)
    return 2; // want reachable
  if (time(NULL) < start || getpid() <= 0)
    return 3; // want unreachable
  struct timespec up, later;
  clock_gettime(CLOCK_MONOTONIC, &up);
  if (up.tv_sec < start)
    return 5; // want reachable
  clock_gettime(CLOCK_MONOTONIC, &later);
  if (later.tv_sec < up.tv_sec)
    return 6; // want unreachable
  FILE *f = fopen("/dev/urandom", "r");
  if (getc(f) == 9 && getc(f) == 200)
    return 4; // want reachable
  return 0;
}
