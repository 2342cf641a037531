// lutra: --detect data-race
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned char __VERIFIER_nondet_uchar(void);
static char text[8], table[4];
static FILE *shared;
static pthread_mutex_t locks[2];
static int guarded[2];
static pthread_t id;

static void *work(void *p) {
  unsigned i = __VERIFIER_nondet_uchar() % 2;
  fputs("work\n", shared);
  free(strdup("own"));
  strcpy(text, "abc"); // want fault data-race
  table[2 * i] = 1;
  table[2 * i + 1] = 1; // want fault data-race
  pthread_mutex_lock(&locks[i]);
  guarded[i]++;
  pthread_mutex_unlock(&locks[i]);
  return id ? p : 0;
}

int main(void) {
  shared = tmpfile();
  pthread_create(&id, 0, work, 0);
  fputs("main\n", shared);
  text[7] = 0;
  size_t n = strlen(text); // want fault data-race
  table[3] = 2;            // want fault data-race
  pthread_mutex_lock(&locks[1]);
  guarded[1]++;
  pthread_mutex_unlock(&locks[1]);
  pthread_join(id, 0);
  return n;
}
