// An empty object may share its address with another, so one with a size does not vouch for it.
#include "../harness.h"

int main(void) {
  int size;
  if (any_int())
#ifdef SWAP
    size = 0;
  else
    size = 4;
#else
    size = 4;
  else
    size = 0;
#endif
  char a[size], b[1];
  crossroads();
  if (a == b)
    sink = 1; // want unknown approximation
}
