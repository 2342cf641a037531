/* The start and end of threads. A pthread_t is the thread's number plus one. */
#include <lutra/threads.h>

void __lutra_leave(int);

/* The number of the newest thread. */
static _Atomic int newest;

static void finish(void *result) {
  if (__lutra_destroy_values)
    __lutra_destroy_values();
  THREAD_OF(ME)->result = THREAD_OF(ME)->claimed == DETACHED ? NULL : result;
}

/* The thread runs f, or else g. */
int __lutra_start_thread(unsigned long *id, int detached, void *(*f)(void *), int (*g)(void *), void *argument) {
  STEP(NULL, COUNTED);
  if (__lutra_call_fails())
    return EAGAIN;
  int number = newest + 1;
  if (number == MOST_THREADS)
    __lutra_refuse("starting more than 32,767 threads");
  *id = number + 1;
  if (!newest)
    __lutra_threads[0].running = ME;
  newest = number;
  struct thread *t = &__lutra_threads[number];
  t->running = -1 - number;
  t->claimed = detached ? DETACHED : 0;
  __lutra_unjoined++;
  if (__lutra_spawn()) {
    __lutra_thread = number;
    finish(g ? (void *)(long)g(argument) : f(argument));
    __lutra_end_thread(&t->running);
  }
  return 0;
}

int pthread_create(unsigned long *id, const int *detached, void *(*f)(void *), void *argument) {
  return __lutra_start_thread(id, detached && *detached, f, NULL, argument);
}

static struct thread *thread_named(unsigned long id) {
  __lutra_premise(STATE_PREMISE); /* for the threads that started before the entry */
  if (id - 1 > (unsigned)newest)
    __lutra_refuse("a pthread_t that names no thread");
  return &__lutra_threads[__lutra_split(id - 1)];
}

/* A second claim is undefined, since glibc may have freed the thread by then. */
static void claim(struct thread *t, int how) {
  if (t->claimed)
    __lutra_refuse("joining or detaching a thread that has been joined or detached");
  t->claimed = how;
}

int __lutra_join(unsigned long id, void **result) {
  struct thread *t = thread_named(id);
  if (t == THREAD_OF(ME))
    return STEP(NULL, COUNTED), EDEADLK;
  STEP(&t->claimed, CLAIMS);
  claim(t, JOINED);
  __lutra_await(NULL, JOINS | COUNTED, &t->running, 0, 0);
  __lutra_acquire(&t->running);
  __lutra_unjoined -= t != __lutra_threads;
  if (result)
    *result = t->result;
  t->result = NULL; /* or it would never count as leaked */
  return 0;
}

int __lutra_detach(unsigned long id) {
  struct thread *t = thread_named(id);
  STEP(&t->claimed, CLAIMS);
  claim(t, DETACHED);
  t->result = NULL;
  return 0;
}

void __lutra_cleanup_push(struct cleanup *c, void (*routine)(void *), void *argument) {
  *c = (struct cleanup){routine, argument, __lutra_cleanups};
  __lutra_cleanups = c;
}

static void pop(struct cleanup *c, int execute) {
  __lutra_cleanups = c->outer;
  if (execute)
    c->routine(c->argument);
}

void __lutra_cleanup_pop(struct cleanup *c, int execute) { pop(c, execute); }

/* The first thread stays, to end the program once all others have ended. */
void __lutra_exit_thread(void *result) {
  __lutra_premise(STATE_PREMISE);
  while (__lutra_cleanups)
    pop(__lutra_cleanups, 1);
  finish(result);
  if (__lutra_thread)
    __lutra_end_thread(&THREAD_OF(ME)->running);
  __lutra_unwind();
  __lutra_threads[0].running = 0;
  __lutra_release(&__lutra_threads[0].running);
  for (int i = 1; i <= newest; i++) {
    __lutra_await(NULL, JOINS, &__lutra_threads[i].running, 0, 0);
    __lutra_acquire(&__lutra_threads[i].running);
  }
  __lutra_leave(0);
}

int pthread_join(unsigned long id, void **result) { return __lutra_join(id, result); }
int pthread_detach(unsigned long id) { return __lutra_detach(id); }
void pthread_exit(void *result) { __lutra_exit_thread(result); }
