#include "harness.h"

struct record { char tag; int value; char name[3]; };
static int first[4], second[4];
static char large[5000];
static struct record records[7] = {[5] = {'x', 55, "ab"}};

int main(void) {
  int i = any_int();
  switch (any_byte()) {
  case 0:
    first[i] = 1; // want fault out-of-bounds
    if (second[0] || i < 0 || i > 3)
      sink = 1; // want unreachable
    if (first[2] && i != 2)
      sink = 1; // want unreachable
    if (first[2])
      sink = 1; // want reachable
    break;
  case 1:
    if (records[i].value == 55) { // want fault out-of-bounds
      sink = 1; // want reachable
      if (i != 5)
        sink = 1; // want unreachable
    }
    break;
  case 2:
    if (i < 0 || i >= 5000)
      break;
    large[i] = 7; // want no fault
    if (large[4999] == 7)
      sink = 1; // want reachable
    if (large[300] + large[301] == 14)
      sink = 1; // want unreachable
    break;
  case 3:
    if (i < 0 || i > 6)
      break;
    struct record copy = records[i];
    if (copy.tag == 'x' && copy.name[1] != 'b')
      sink = 1; // want unreachable
    records[6 - i] = copy;
    if (records[1].value == 55)
      sink = 1; // want reachable
    break;
  case 4:
    if (i >= 0 && i < 16)
      sink = *(int *)((char *)first + i); // want fault out-of-bounds
    break;
  }
}
