/* An uninitialised value may be anything, and is the same at each read. */
#include "harness.h"

int main(void) {
  int scalar, array[4], *heap = malloc(8);
  if (scalar == 12345)
    sink = 1; // want reachable
  if (array[2] == 77 && heap[1] == -3)
    sink = 1; // want reachable
  int before = array[1];
  if (array[1] != before)
    sink = 1; // want unreachable
  int seen[2];
  for (int i = 0; i < 2; i++) {
    int fresh;
    seen[i] = fresh;
  }
  if (seen[0] != seen[1])
    sink = 1; // want reachable
}
