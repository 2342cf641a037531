// A list that is made up in the middle stands for the caller's.
// lutra: --targets-only
#include "needle.h"

struct node { int value; struct node *next; };
static int wanted;

static int find(struct node *list) {
  NEEDLE(6);
  int place = 0;
  for (; list && list->value != wanted; list = list->next)
    place++;
  if (!astray && list && place == 2)
    return 1; // want reachable
  return 0;
}

static int build(void) {
  NEEDLE(10);
  struct node c = {30, 0}, b = {20, &c}, a = {10, &b};
  wanted = __VERIFIER_nondet_int();
  return find(&a);
}

int main(void) { return build(); }
