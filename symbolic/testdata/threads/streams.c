// lutra: --detect data-race
#define _GNU_SOURCE
#include <assert.h>
#include <pthread.h>
#include <stdio.h>

static int lines;

static void *say(void *unused) {
  assert(!pthread_setname_np(pthread_self(), "worker"));
  flockfile(stdout);
  flockfile(stdout);
  printf("line %d\n", ++lines);
  funlockfile(stdout);
  funlockfile(stdout);
  return unused;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, 0, say, 0);
  say(0);
  pthread_join(t, 0);
  assert(lines == 2);
}
