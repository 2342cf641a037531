#ifndef _THREADS_H
#define _THREADS_H 1
#include <lutra/thread_types.h>
#include <time.h>
#if __STDC_VERSION__ <= 201710L
#define thread_local _Thread_local
#endif
#define TSS_DTOR_ITERATIONS 4
#define ONCE_FLAG_INIT {0}
typedef unsigned long thrd_t;
typedef unsigned tss_t;
typedef int (*thrd_start_t)(void *);
typedef void (*tss_dtor_t)(void *);
typedef struct { int __state; } once_flag;
typedef __LUTRA_OPAQUE(6, 10, 12) mtx_t;
typedef __LUTRA_OPAQUE(12, 12, 12) cnd_t;
enum { thrd_success, thrd_busy, thrd_error, thrd_nomem, thrd_timedout };
enum { mtx_plain, mtx_recursive, mtx_timed };

int thrd_create(thrd_t *, thrd_start_t, void *), thrd_join(thrd_t, int *), thrd_detach(thrd_t), thrd_equal(thrd_t, thrd_t);
int thrd_sleep(const struct timespec *, struct timespec *);
thrd_t thrd_current(void);
__attribute__((__noreturn__)) void thrd_exit(int);
void thrd_yield(void), call_once(once_flag *, void (*)(void));
int mtx_init(mtx_t *, int), mtx_lock(mtx_t *), mtx_trylock(mtx_t *), mtx_timedlock(mtx_t *, const struct timespec *), mtx_unlock(mtx_t *);
int cnd_init(cnd_t *), cnd_signal(cnd_t *), cnd_broadcast(cnd_t *), cnd_wait(cnd_t *, mtx_t *);
int cnd_timedwait(cnd_t *, mtx_t *, const struct timespec *);
void mtx_destroy(mtx_t *), cnd_destroy(cnd_t *), tss_delete(tss_t), *tss_get(tss_t);
int tss_create(tss_t *, tss_dtor_t), tss_set(tss_t, void *);
#endif
