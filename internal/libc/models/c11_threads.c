/* C11's threads, over the models of pthreads. */
#include <lutra/threads.h>

int nanosleep(const struct timespec *, struct timespec *);

enum { SUCCESS, BUSY, ERROR, NO_MEMORY, TIMED_OUT_RESULT };

static int result_of(int error) {
  return !error ? SUCCESS : error == EBUSY ? BUSY : error == ETIMEDOUT ? TIMED_OUT_RESULT : ERROR;
}

int thrd_create(unsigned long *id, int (*f)(void *), void *argument) { return result_of(__lutra_start_thread(id, 0, NULL, f, argument)); }
int thrd_detach(unsigned long id) { return result_of(__lutra_detach(id)); }
void thrd_exit(int result) { __lutra_exit_thread((void *)(long)result); }
unsigned long thrd_current(void) { return __lutra_self(); }
int thrd_equal(unsigned long a, unsigned long b) { return a == b; }
void thrd_yield(void) { STEP(NULL, YIELDS); }

int thrd_join(unsigned long id, int *result) {
  void *returned;
  int error = __lutra_join(id, &returned);
  if (!error && result)
    *result = (long)returned;
  return result_of(error);
}

int thrd_sleep(const struct timespec *span, struct timespec *left) {
  return !nanosleep(span, left) ? 0 : __lutra_errno == EINTR ? -1 : -2;
}

void call_once(_Atomic int *state, void (*f)(void)) { __lutra_once(state, f); }

int mtx_init(struct mutex *m, int kind) {
  __lutra_fill(m, 0, sizeof *m);
  m->kind = kind & RECURSIVE;
  return SUCCESS;
}

void mtx_destroy(struct mutex *m) {}
int mtx_lock(struct mutex *m) { return result_of(__lutra_mutex_lock(m)); }
int mtx_timedlock(struct mutex *m, const struct timespec *deadline) { return result_of(__lutra_mutex_timedlock(m, deadline)); }
int mtx_trylock(struct mutex *m) { return result_of(__lutra_mutex_trylock(m)); }
int mtx_unlock(struct mutex *m) { return result_of(__lutra_mutex_unlock(m)); }

int cnd_init(struct condition *c) { return __lutra_fill(c, 0, sizeof *c), SUCCESS; }
void cnd_destroy(struct condition *c) { __lutra_cond_destroy(c); }
int cnd_signal(struct condition *c) { return __lutra_cond_wake(c, 1); }
int cnd_broadcast(struct condition *c) { return __lutra_cond_wake(c, MOST_THREADS); }
int cnd_wait(struct condition *c, struct mutex *m) { return result_of(__lutra_cond_wait(c, m)); }
int cnd_timedwait(struct condition *c, struct mutex *m, const struct timespec *deadline) { return result_of(__lutra_cond_timedwait(c, m, deadline)); }

int tss_create(unsigned *key, void (*destructor)(void *)) { return __lutra_key_create(key, destructor); }
void tss_delete(unsigned key) { __lutra_key_delete(key); }
void *tss_get(unsigned key) { return __lutra_key_get(key); }
int tss_set(unsigned key, void *value) { return result_of(__lutra_key_set(key, value)); }
