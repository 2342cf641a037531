// Some of the library's state has a lock, some is each thread's own, and some has neither.
// lutra: --detect data-race
#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int __VERIFIER_nondet_int(void);
static int which;

static void *work(void *code) {
  char words[] = "a b";
  if (which == 0)
    strtok(words, " "); // want fault data-race
  else if (which == 1)
    gmtime(&(time_t){0}); // want fault data-race
  else if (which == 2)
    drand48(); // want fault data-race
  else
    assert(strerror(1000 + (long)code)[17] == '0' + (long)code);
  return 0;
}

int main(void) {
  pthread_t t;
  which = __VERIFIER_nondet_int();
  pthread_create(&t, 0, work, (void *)1);
  work((void *)2);
  pthread_join(t, 0);
}
