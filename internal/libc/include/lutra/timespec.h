/* The two kinds of instant, which several headers define. */
#ifndef _LUTRA_TIMESPEC_H
#define _LUTRA_TIMESPEC_H 1
typedef long time_t;
struct timespec {
  time_t tv_sec;
  long tv_nsec;
};
struct timeval {
  time_t tv_sec;
  long tv_usec;
};
#endif
