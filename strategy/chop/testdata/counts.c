/* A function with so many calls in a loop that they share their counts: a slice
   that drops some must still allocate the same objects. */
// lutra: --targets-only
#include <stdlib.h>
int *made[2], noise, seen;

static void other(void) { noise++; }
#define FIVE other(), other(), other(), other(), other()

static void skip_f(void) {
  for (int i = 0; i < 2; i++) {
    FIVE, FIVE, FIVE, FIVE, FIVE, FIVE;
    made[i] = malloc(sizeof(int));
    *made[i] = noise;
  }
}

int main(void) {
  skip_f();
  int *first = made[0];
  if (*first != 30 || noise != 60 || first != made[0])
    seen = 1; // want unreachable
  return 0;
}
