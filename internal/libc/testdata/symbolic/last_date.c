// On the last date too, a clock does not go back, and a wait lets its time pass.
#include <assert.h>
#include <time.h>
#include <unistd.h>

int main(void) {
  struct timespec first, second;
  clock_gettime(CLOCK_REALTIME, &first);
  if (first.tv_sec != 0x7fffffff)
    return 0;
  clock_gettime(CLOCK_REALTIME, &second); // want reachable
  assert(second.tv_sec == first.tv_sec && second.tv_nsec >= first.tv_nsec);
  sleep(1);
  assert(time(0) > first.tv_sec);
}
