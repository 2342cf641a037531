/* The pages of a large fill are shared, and each is copied when it is written. */
#include "harness.h"

int main(void) {
  char *p = malloc(100000);
  p[640] = 1;
  sink = p[640];
  memset(p + 3, 7, 99990);
  p[1000] = 8;
  if (p[3] != 7 || p[640] != 7 || p[1000] != 8 || p[1064] != 7 || p[99992] != 7)
    sink = 1; // want unreachable
  if (p[2] == 5 && p[99993] == 6)
    sink = 1; // want reachable
}
