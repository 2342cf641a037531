/* After figure 4 in the paper: every recovery allocates the same object, and
   every call another. */
// lutra: --targets-only
#include <stdlib.h>
struct point { int x, y; } *p;
int seen;

static void skip_f(int x) {
  p = malloc(sizeof *p);
  p->x = x;
  p->y = 7;
}

int main(void) {
  skip_f(1);
  struct point *first = p;
  first->y = 8;
  skip_f(2);
  if (p == first || first->x != 1 || first->y != 8 || p->x != 2 || p->y != 7)
    seen = 1; // want unreachable
  return 0;
}
