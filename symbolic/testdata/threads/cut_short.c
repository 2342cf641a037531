// The code that Lutra cannot see may run before the test, though the first schedule has passed that by then.
// lutra: --targets-only
#include <pthread.h>

void unseen(void);
int flag;

static void *work(void *unused) { return unseen(), unused; }

int main(void) {
  pthread_t t;
  pthread_create(&t, 0, work, 0);
  if (flag)
    return 1; // want unknown external
  pthread_join(t, 0);
}
