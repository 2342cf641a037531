// A descriptor may be handed to a thread, and ghost state is no race.
#include <fcntl.h>
#include <pthread.h>
static int kept;
static int depth(int n) { return n ? 1 + depth(n - 1) : 0; }

static void *keep(void *p) {
  kept = (int)(long)p + 0 * depth(3);
  return 0;
}

int main(void) {
  pthread_t thread;
  int fd = open("/dev/null", O_RDONLY); // want no fault
  pthread_create(&thread, 0, keep, (void *)(long)fd);
  depth(2);
  open("/dev/null", O_RDONLY); // want fault descriptor-leak
  return pthread_join(thread, 0);
}
