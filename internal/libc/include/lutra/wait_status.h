/* The parts of a child's status, for <stdlib.h> and <sys/wait.h>. */
#ifndef _LUTRA_WAIT_STATUS_H
#define _LUTRA_WAIT_STATUS_H 1
#define WNOHANG 1
#define WUNTRACED 2
#define WEXITSTATUS(status) (((status) >> 8) & 255)
#define WSTOPSIG(status) WEXITSTATUS(status)
#define WTERMSIG(status) ((status) & 127)
#define WIFEXITED(status) (WTERMSIG(status) == 0)
#define WIFSIGNALED(status) (WTERMSIG(status) % 127 != 0)
#define WIFSTOPPED(status) (((status) & 255) == 127)
#endif
