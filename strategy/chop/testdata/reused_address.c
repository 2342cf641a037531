/* A freed object may leave its address to another, whether the free is skipped or sliced away. */
// lutra: --targets-only
#include <stdlib.h>
int __VERIFIER_nondet_int(void);
int same, sink;

static void skip_drop(int *p) { free(p); }

static void skip_renew(int *p) {
  free(p);
  same = p == malloc(4);
}

static void skip_scopes(void) {
  int *p;
  {
    int first;
    p = &first;
  }
  int second;
  same = p == &second;
}

int main(void) {
  int *p = malloc(4);
  switch (__VERIFIER_nondet_int()) {
  case 0:
    skip_drop(p);
    if (p == malloc(4))
      sink = 1; // want unknown approximation
    break;
  case 1:
    skip_renew(p);
    if (same)
      sink = 2; // want unknown approximation
    break;
  case 2:
    skip_scopes();
    if (same)
      sink = 3; // want unknown approximation
    break;
  default:
    skip_drop(malloc(4));
    if (p == malloc(4))
      sink = 4; // want unreachable
  }
  return 0;
}
