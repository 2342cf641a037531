// lutra: --entry f --initial-globals
#include "harness.h"
static int *table, exiting;

__attribute__((constructor)) static void first(void) {
  table = calloc(4, sizeof *table); // want reachable
  table[1] = 7;
}

__attribute__((destructor)) static void last(void) {
  if (exiting)
    sink = 1; // want reachable
  else
    sink = 2; // want unknown approximation
}

void f(int n) {
  if (table[1] == 7)
    n++; // want reachable
  else
    n--; // want unreachable
  if ((exiting = n == 3))
    exit(0);
}
