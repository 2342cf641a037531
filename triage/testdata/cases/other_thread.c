/* An object is not lost while another thread's variable holds it. */
#include <pthread.h>
#include <stdlib.h>

static void *lose(void *unused) {
  char *p = malloc(1);
  p = 0; // leak of 'p' => confirmed
  return 0;
}
static void *make(void *unused) {
  char *p = malloc(1);
  return p;
}
static void *shared;
static void *clear(void *unused) {
  shared = 0; // memory leak [CWE-401] => not confirmed
  return 0;
}

int main(void) {
  pthread_t t;
  void *mine = shared = make(0);
  pthread_create(&t, 0, clear, 0);
  pthread_join(t, 0);
  free(mine);
  pthread_create(&t, 0, lose, 0);
  pthread_join(t, 0);
  return 0;
}
