// lutra: --detect data-race
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

struct node { struct node *next; int value; };
static struct node *_Atomic head;
static struct node nodes[2];
static atomic_flag busy = ATOMIC_FLAG_INIT;
static int guarded;

static void *push(void *p) {
  struct node *n = p;
  n->value = 1;
  while (!atomic_compare_exchange_weak(&head, &n->next, n))
    ;
  while (atomic_flag_test_and_set(&busy))
    ;
  guarded++;
  atomic_flag_clear(&busy);
  return p;
}

int main(void) {
  pthread_t a, b;
  pthread_create(&a, 0, push, &nodes[0]);
  pthread_create(&b, 0, push, &nodes[1]);
  while (!atomic_load(&head))
    ;
  for (struct node *n = head; n; n = n->next)
    assert(n->value == 1);
  pthread_join(a, 0);
  pthread_join(b, 0);
  assert(guarded == 2 && head->next && !head->next->next);
}
