// lutra: --havoc-externals
/* Each fault needs something that is not input, which its witness must carry. */
#include "harness.h"

int missing(void);
extern int undefined_elsewhere;

int main(void) { // want incomplete external
  int *heap = malloc(4000);
  for (int i = 0; i < 3; i++) {
    int fresh, array[2];
    if (i == 2 && fresh == 41 && array[1] == 42 && heap[900] == 43)
      sink = 1 / sink; // want fault division
  }
  if (undefined_elsewhere == 5 && missing() == 6 && missing() == 7)
    sink = 1 / sink; // want fault division
}
