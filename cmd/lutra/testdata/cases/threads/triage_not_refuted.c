// lutra: triage --timeout 2s
// No search gets this far, so only a proof could decide these, and it must not.
#include <pthread.h>
#include <stdlib.h>
static _Thread_local int scale = 1;
static int value, *shared = &value;
static volatile unsigned long long delay;
struct job { int size; };
static void *work(void *p) {
  while (++delay)
    ;
  ((struct job *)p)->size = 0;
  shared = NULL;
  return (void *)(long)(1 / (scale - 1)); // want not refuted "Division by zero [core.DivideZero]"
}
int main(void) {
  pthread_t t;
  struct job job = {1};
  scale = 2;
  pthread_create(&t, NULL, work, &job);
  int sum = 1 / job.size; // want not refuted "Division by zero [core.DivideZero]"
  pthread_join(t, NULL);
  return sum + *shared; // want not refuted "Dereference of null pointer (loaded from variable 'shared') [core.NullDereference]"
}
