// lutra: --detect all
#include <assert.h>
#include <threads.h>

static mtx_t m;
static cnd_t c;
static int ready;
static thread_local int own;

static int work(void *unused) {
  mtx_lock(&m);
  ready = own = 1;
  cnd_broadcast(&c);
  mtx_unlock(&m);
  return -7;
}

int main(void) {
  thrd_t t;
  int result;
  mtx_init(&m, mtx_plain);
  cnd_init(&c);
  assert(thrd_create(&t, work, 0) == thrd_success);
  if (mtx_trylock(&m) == thrd_busy)
    mtx_lock(&m); // want reachable
  while (!ready)
    cnd_wait(&c, &m);
  mtx_unlock(&m);
  thrd_join(t, &result);
  assert(result == -7 && !own);
}
