/* Who the running thread is. Any program that takes a lock loads this file. */
#include <lutra/threads.h>

_Thread_local _Atomic int __lutra_thread;
_Thread_local struct cleanup *__lutra_cleanups;
struct thread __lutra_threads[MOST_THREADS];
_Atomic int __lutra_unjoined;
void (*_Atomic __lutra_destroy_values)(void);

/* A real one is an address, and a new thread may get that of one which has been joined. */
unsigned long __lutra_self(void) {
  __lutra_premise(CHOICES_PREMISE);
  return __lutra_thread + 1;
}

unsigned long pthread_self(void) { return __lutra_self(); }
int pthread_equal(unsigned long a, unsigned long b) { return a == b; }

int sched_yield(void) { return STEP(NULL, YIELDS), 0; }
int pthread_yield(void) { return STEP(NULL, YIELDS), 0; }
