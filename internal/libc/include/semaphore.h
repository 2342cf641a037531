#ifndef _SEMAPHORE_H
#define _SEMAPHORE_H 1
#include <lutra/thread_types.h>
#include <lutra/timespec.h>
#include <sys/types.h>
typedef __LUTRA_OPAQUE(4, 8, 8) sem_t;
#define SEM_FAILED ((sem_t *)0)
int sem_init(sem_t *, int, unsigned), sem_destroy(sem_t *), sem_getvalue(sem_t *, int *);
int sem_wait(sem_t *), sem_trywait(sem_t *), sem_timedwait(sem_t *, const struct timespec *), sem_post(sem_t *);
sem_t *sem_open(const char *, int, ...);
#endif
