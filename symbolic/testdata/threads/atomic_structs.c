// An atomic struct changes at once and orders other accesses, whatever its size.
// lutra: --detect data-race
#include <assert.h>
#include <pthread.h>

struct pair { int a, b; };
struct triple { long a, b, c; };
static _Atomic struct pair small;
static _Atomic struct triple large;
static int data;

static void *publish(void *unused) {
  small = (struct pair){.a = 2};
  data = 1;
  large = (struct triple){1, 1, 1};
  return unused;
}

int main(void) {
  pthread_t t;
  small = (struct pair){1, 1};
  pthread_create(&t, 0, publish, 0);
  struct pair p = small;
  struct triple q = large;
  assert(p.a && q.a == q.c);
  if (q.a)
    assert(data); // want reachable
  pthread_join(t, 0);
}
