/* Stacked labels share a path, yet each can be told apart as a target. */
#include "harness.h"

int main(void) {
  int c = any_byte();
  if (c == 'b')
    return 0;
  switch (c) {
  case 'b': // want unreachable
  case 'a': // want reachable
  case 'c':
  case 'd':
    if (c == 'c')
      sink = 1; // want reachable
    if (c == 'b' || c == 'e')
      sink = 1; // want unreachable
    break;
  case 'e':
  default:
    if (c == 'e')
      sink = 1; // want reachable
  }
}
