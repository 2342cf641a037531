// lutra: --malloc-may-fail
#include "harness.h"

int main(void) {
  char *blocks[3];
  for (int i = 0; i < 3; i++)
    blocks[i] = malloc(4);
  if (blocks[0] && blocks[2])
    *blocks[1] = 0; // want fault null-dereference
}
