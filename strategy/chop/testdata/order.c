/* Effects take place in the order of the calls, whichever is recovered first. */
// lutra: --targets-only
#include <string.h>
unsigned char __VERIFIER_nondet_uchar(void);
unsigned char bytes[8];
int early, late, seen;

static void skip_fill(void) { memset(bytes, 1, 8), early = 1; }
static void skip_patch(int at) { bytes[at] = 2, late = early + 1; }
static void skip_last(int at) {
  if (at == 5)
    bytes[0] = 9;
}

int main(void) {
  int at = __VERIFIER_nondet_uchar() % 8, other = __VERIFIER_nondet_uchar() % 8;
  skip_fill();
  bytes[1] = 3;
  early = 5;
  skip_patch(at);
  skip_last(at);
  bytes[other] = 4;
  if (late != 6 || early != 5)
    seen = 1; // want unreachable
  for (int i = 0; i < 8; i++)
    if (bytes[i] != (i == other ? 4 : i == 0 && at == 5 ? 9 : i == at ? 2 : i == 1 ? 3 : 1))
      seen = 2; // want unreachable
  if (bytes[at] == 2 && bytes[0] == 9)
    seen = 3; // want reachable
  return 0;
}
