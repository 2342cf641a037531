/* Square roots and remainders are terms, which bisection decides without Z3. */
#include "harness.h"
#include <math.h>

float __VERIFIER_nondet_float(void);
double __VERIFIER_nondet_double(void);

int main(void) {
  float area = __VERIFIER_nondet_float();
  double angle = __VERIFIER_nondet_double();
  if (area >= 1 && area <= 100) {
    if (sqrtf(area) == 7)
      sink = 1; // want reachable
    if (!(sqrtf(area) <= 10))
      sink = 1; // want unreachable
  } else if (angle > 1000 && angle < 1e9) {
    if (fmod(angle, 360) == 12.5)
      sink = 1; // want reachable
    if (!(fmod(angle, 360) < 360))
      sink = 1; // want unreachable
  }
}
