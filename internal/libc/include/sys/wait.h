#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H 1
#include <lutra/wait_status.h>
#include <signal.h>
#include <sys/types.h>
#define WCONTINUED 8
#define WIFCONTINUED(status) ((status) == 0xffff)
#define WCOREDUMP(status) ((status) & 128)
pid_t wait(int *), waitpid(pid_t, int *, int);
#endif
