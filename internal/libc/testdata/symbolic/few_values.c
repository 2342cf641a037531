// A model that needs a plain number has a path for each value, if there are few.
// lutra: --targets-only
#include <math.h>
#include <stdio.h>

int __VERIFIER_nondet_int(void);
unsigned char __VERIFIER_nondet_uchar(void);

int main(void) {
  int n = __VERIFIER_nondet_int();
  char text[6];
  switch (__VERIFIER_nondet_int()) {
  case 0: {
    int root = sqrt(__VERIFIER_nondet_uchar());
    if (root == 15)
      return 1; // want reachable
    if (root > 15)
      return 2; // want unreachable
    break;
  }
  case 1:
    if (n < -3 || n > 5)
      break;
    double power = pow(10, n);
    if (power < 0.002)
      return 3; // want reachable
    if (power > 100000)
      return 4; // want unreachable
    break;
  case 2:
    if (n >= 90 && n <= 100)
      sprintf(text, "%.2f", (double)n); // want fault out-of-bounds
    break;
  }
  return 0;
}
