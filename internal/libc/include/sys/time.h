#ifndef _SYS_TIME_H
#define _SYS_TIME_H 1
#include <sys/select.h>
#include <sys/types.h>
struct timezone {
  int tz_minuteswest, tz_dsttime;
};
struct itimerval {
  struct timeval it_interval, it_value;
};
typedef enum { ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF } __itimer_which_t;
#define timerisset(t) ((t)->tv_sec || (t)->tv_usec)
#define timerclear(t) ((t)->tv_sec = (t)->tv_usec = 0)
#define timercmp(a, b, op) ((a)->tv_sec != (b)->tv_sec ? (a)->tv_sec op(b)->tv_sec : (a)->tv_usec op(b)->tv_usec)
#define __TIMER_COMBINE(a, op, b, to, carries)    \
  do {                                            \
    (to)->tv_sec = (a)->tv_sec op(b)->tv_sec;     \
    (to)->tv_usec = (a)->tv_usec op(b)->tv_usec;  \
    if ((to)->tv_usec carries) {                  \
      (to)->tv_sec += op 1;                       \
      (to)->tv_usec -= op 1000000;                \
    }                                             \
  } while (0)
#define timeradd(a, b, to) __TIMER_COMBINE(a, +, b, to, >= 1000000)
#define timersub(a, b, to) __TIMER_COMBINE(a, -, b, to, < 0)
int gettimeofday(struct timeval *, void *), utimes(const char *, const struct timeval[2]);
int getitimer(__itimer_which_t, struct itimerval *);
int setitimer(__itimer_which_t, const struct itimerval *, struct itimerval *);
#endif
