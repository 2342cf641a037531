#include "harness.h"

static int *escape(void) {
  int local = 1, *p = &local;
  return p;
}

int main(void) {
  int on_stack, *p = malloc(8), *q = &on_stack;
  switch (any_byte()) {
  case 0:
    free(p);
    return *p; // want fault use-after-free
  case 1:
    free(p);
    free(p); // want fault invalid-free
    return 0; // want unreachable
  case 2:
    free(p + any_byte() % 2); // want fault invalid-free
    return 0; // want reachable
  case 3:
    free(q); // want fault invalid-free
    break;
  case 4:
    return *escape(); // want fault use-after-free
  case 5:
    for (int i = 0; i < 2; i++) {
      int inner = i;
      sink = *q; // want fault use-after-free
      q = &inner;
    }
    break;
  case 6:
    *(char *)"text" = 0; // want fault read-only-write
    break;
  case 7:
    return *(int *)0x10000000; // want fault invalid-pointer
  case 8:
    return strlen(NULL); // want fault null-dereference
  case 9:
    free(p);
    q = malloc(8);
    *p = 1; // want fault use-after-free
    break;
  }
}
