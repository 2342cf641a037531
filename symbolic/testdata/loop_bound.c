// lutra: --loop-bound 3
#include "harness.h"

int main(void) {
  int total = 0;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      total++;
  if (total != 9)
    sink = 1; // want unreachable
  int turns = 0;
  while (any_byte())
    turns++;
  if (turns == 3)
    sink = 1; // want reachable
  if (turns == 4)
    sink = 1; // want unknown bound
}
