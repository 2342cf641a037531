/* A skipped free is seen by reads, writes and other frees. */
// lutra: --targets-only
#include <stdlib.h>
int __VERIFIER_nondet_int(void);
int *kept, *gone, other;

static void skip_drop(int *p, int k) {
  if (k == 9)
    free(p);
}
static void skip_make(void) { kept = malloc(4), gone = malloc(4), other = 1, free(gone); }

int main(void) {
  int *p = malloc(4), k = __VERIFIER_nondet_int();
  skip_drop(p, k);
  skip_make();
  switch (__VERIFIER_nondet_int()) {
  case 0:
    *p = 1; // want fault use-after-free
    break;
  case 1:
    free(p); // want fault invalid-free
    break;
  case 2:
    if (k != 9)
      *p = 1; // want no fault
    break;
  case 3:
    free(kept);
    if (other)
      *kept = 1; // want fault use-after-free
    break;
  case 4:
    *gone = 1; // want fault use-after-free
  }
  return 0;
}
