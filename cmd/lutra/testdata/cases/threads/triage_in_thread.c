// lutra: triage
// The warnings are in the thread, and main frees what it has handed over.
#include <pthread.h>
#include <stdlib.h>
static _Thread_local int *current;
static int value, parts = 2;
static void *work(void *p) {
  int n = 4, sum = 8 / n; // want refuted "Division by zero [core.DivideZero]"
  if (parts)
    sum += 8 / parts; // want confirmed "Division by zero [core.DivideZero]"
  sum += *(int *)p;   // want confirmed "Use of memory after it is freed [unix.Malloc]"
  sum += *current;    // want confirmed "Dereference of null pointer (loaded from variable 'current') [core.NullDereference]"
  return NULL;
}
int main(void) {
  pthread_t t;
  int *p = calloc(1, sizeof *p);
  if (!p)
    return 1;
  current = &value;
  pthread_create(&t, NULL, work, p);
  parts = 0;
  free(p);
  return pthread_join(t, NULL);
}
