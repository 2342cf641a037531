#include "show.h"
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int main(void) {
  static const time_t instants[] = {0, -1, 951782400, 951868799, 1104537600, 1230508800, 1262476800, 1700000000, 2147483647, -2147483647};
  char b[400];
  EACH(i, instants) {
    struct tm date = *gmtime(&instants[i]);
    N(strftime(b, sizeof b, "%a %A %b %B %c %C %d %D %e %F %g %G %H %I %j %k %l %m %M %n %p %P %r %R %S %t %T %u %U %V %w %W %x %X %y %Y %z %Z %% %-d %_m", &date));
    S(b); S(asctime(&date)); N(timegm(&date)); N(strftime(b, 4, "%Y", &date));
  }
  struct tm odd = {.tm_year = 99, .tm_mon = -14, .tm_mday = 400, .tm_hour = -1, .tm_sec = 75};
  N(timegm(&odd)); S(asctime_r(&odd, b)); N(odd.tm_yday); N(difftime(5, 7));
  setenv("TZ", "UTC", 1);
  tzset();
  N(mktime(&odd)); S(ctime(&instants[7])); N(localtime(&instants[7])->tm_hour); S(localtime(&instants[7])->tm_zone);

  struct timeval before, after, span;
  struct timespec now;
  time_t start = time(NULL);
  clock_t used = clock();
  gettimeofday(&before, NULL); usleep(2000); nanosleep(&(struct timespec){0, 1000}, NULL); gettimeofday(&after, NULL);
  timersub(&after, &before, &span);
  N(span.tv_sec > 0 || span.tv_usec >= 2000); N(time(NULL) >= start); N(clock() >= used); N(clock_gettime(CLOCK_MONOTONIC, &now));
  E(nanosleep(&(struct timespec){0, -1}, NULL));
}
