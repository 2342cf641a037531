/* What the models of threads share: the engine's primitives for them, which
   icfg.Primitive documents, and the record of each thread.

   A call of a model is one step, but that other threads may run at each await.
   Members that are declared _Atomic are the inside of a lock or its kin: the
   engine does not watch their accesses, since the awaits account for them. */
#ifndef _LUTRA_THREADS_H
#define _LUTRA_THREADS_H 1
#include <lutra/errors.h>
#include <lutra/model.h>
#include <lutra/timespec.h>

int __lutra_spawn(void), __lutra_await(void *object, int how, _Atomic int *word, int low, int high);
void __lutra_end_thread(_Atomic int *), __lutra_acquire(_Atomic int *), __lutra_release(_Atomic int *);
void *__lutra_split_pointer(void *), __lutra_hang(int may_wake), __lutra_relock(void), __lutra_stray_unlock(void), __lutra_unwind(void);

/* The operand "how": one way of using the object, as in semantics.Sharing, and any flags. */
enum { CLAIMS = 1, RELEASES, UPDATES, READS };
enum { MAY_WAKE = 8, MAY_TIME_OUT = 16, JOINS = 32, YIELDS = 64, COUNTED = 128 };
/* The results of an await. */
enum { ALONE, READY, TIMED_OUT, WOKEN };

/* A step that never waits. */
#define STEP(object, how) __lutra_await(object, how, NULL, 0, 0)
/* A step that waits for *word to lie from low to high, but only until a deadline if there is one. */
#define AWAIT(deadline, object, how, word, low, high)                       \
  ((deadline) ? __lutra_await(object, (how) | MAY_TIME_OUT, word, low, high) \
              : __lutra_await(object, how, word, low, high))

enum { MOST_THREADS = 1 << 15, MOST_COUNT = 0x7fffffff, WALL_CLOCK = 0 };

/* The number of the running thread, and what a lock holds while that thread has it. */
extern _Thread_local _Atomic int __lutra_thread;
#define ME (-1 - __lutra_thread)

enum { JOINED = 1, DETACHED };

struct thread {
  _Atomic int running; /* its ME until it has ended, since a join waits for it as for a lock */
  _Atomic int claimed; /* JOINED or DETACHED, once it has been */
  void *_Atomic result;
  /* Whether it waits at a condition variable. There or at a barrier: whether it may go on, the
     ME of the thread that came before it, and the signals that are for it or for one of those. */
  _Atomic int waiting, ready, earlier, signals;
};
extern struct thread __lutra_threads[MOST_THREADS];
/* How many threads have started and not been joined. */
extern _Atomic int __lutra_unjoined;
#define HAS_THREADS() (__lutra_links("pthread_create") || __lutra_links("thrd_create"))
#define THREAD_OF(me) (&__lutra_threads[-1 - (me)])

/* What pthread_exit runs, from the innermost. */
struct cleanup {
  void (*routine)(void *);
  void *argument;
  struct cleanup *outer;
};
extern _Thread_local struct cleanup *__lutra_cleanups;

/* The start of glibc's pthread_mutex_t. */
struct mutex {
  _Atomic int holder, depth, unused;
#ifdef __LP64__
  int users;
#endif
  _Atomic int kind;
};
enum { DESTROYED = -1, NORMAL, RECURSIVE, CHECKED };

struct condition {
  _Atomic int last; /* the ME of the thread that began to wait last, or 0 */
  _Atomic int clock;
};

int __lutra_mutex_lock(struct mutex *), __lutra_mutex_trylock(struct mutex *), __lutra_mutex_unlock(struct mutex *);
int __lutra_mutex_timedlock(struct mutex *, const struct timespec *);
int __lutra_cond_wait(struct condition *, struct mutex *), __lutra_cond_wake(struct condition *, int most);
int __lutra_cond_timedwait(struct condition *, struct mutex *, const struct timespec *);
int __lutra_cond_destroy(struct condition *);
void __lutra_once(_Atomic int *, void (*)(void));

int __lutra_start_thread(unsigned long *id, int detached, void *(*f)(void *), int (*g)(void *), void *argument);
int __lutra_join(unsigned long id, void **result), __lutra_detach(unsigned long id);
void __lutra_exit_thread(void *result);
unsigned long __lutra_self(void);
/* Set once the program has made a key. */
extern void (*_Atomic __lutra_destroy_values)(void);
int __lutra_key_create(unsigned *, void (*)(void *)), __lutra_key_delete(unsigned), __lutra_key_set(unsigned, void *);
void *__lutra_key_get(unsigned);

/* Moves a clock on to a deadline and gives ETIMEDOUT, or gives EINVAL for a malformed one. */
int __lutra_time_out(int clock, const struct timespec *deadline);
#endif
