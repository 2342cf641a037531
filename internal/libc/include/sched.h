#ifndef _SCHED_H
#define _SCHED_H 1
#include <lutra/base.h>
#include <lutra/timespec.h>
typedef int pid_t;
int sched_yield(void);
#endif
