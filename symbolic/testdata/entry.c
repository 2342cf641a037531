// lutra: --entry walk --targets-only
#include "harness.h"

struct node { struct node *next; int key; };
int limit = 0;

int walk(struct node *list, const char *text, int n) {
  if (n > 5 && n < 3)
    sink = 1; // want unreachable
  if (limit == 9)
    sink = 1; // want reachable
  if (list && list->next && list->next->next && list->next->next->key == 7 && text && text[1] == 'x')
    sink = 1; // want reachable
  if (list && list->next == list)
    sink = 1; // want unknown approximation
  return 0;
}
