// lutra: --detect leak
// A dead variable still holds its object, so paths that differ in one stay apart.
#include <stdlib.h>
unsigned char __VERIFIER_nondet_uchar(void);

int main(void) {
  int c = __VERIFIER_nondet_uchar();
  void *p = malloc(1); // want fault leak
  void *q = malloc(1); // want fault leak
  if (c == 1 || c == 2)
    p = 0;
  else if (c == 3)
    q = 0;
  exit(0);
}
