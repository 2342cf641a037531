// lutra: triage
// Another thread clears or frees what this one has just tested.
#include <pthread.h>
#include <stdlib.h>
static int value, *shared = &value, divisor = 1;
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;
struct job { int *data; };
static void *disturb(void *p) {
  struct job *job = p;
  shared = NULL;
  pthread_mutex_lock(&m);
  divisor = 0;
  pthread_mutex_unlock(&m);
  job->data = NULL;
  return NULL;
}
int main(void) {
  pthread_t t;
  int own = 0, *mine = &own, sum = 0;
  struct job job = {&value};
  pthread_create(&t, NULL, disturb, &job);
  sum += *mine; // want refuted "Dereference of null pointer (loaded from variable 'mine') [core.NullDereference]"
  if (shared)
    sum += *shared; // want confirmed "Dereference of null pointer (loaded from variable 'shared') [core.NullDereference]"
  if (job.data)
    sum += *job.data; // want confirmed "Dereference of null pointer (loaded from field 'data') [core.NullDereference]"
  pthread_mutex_lock(&m);
  sum += 1 / divisor; // want confirmed "Division by zero [core.DivideZero]"
  pthread_mutex_unlock(&m);
  pthread_join(t, NULL);
  return sum;
}
