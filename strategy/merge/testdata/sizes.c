// Two paths give one name to objects of different sizes, and a summary of one is not the other's.
#include <stdlib.h>
unsigned char __VERIFIER_nondet_uchar(void);
int count;

static void probe(char *p, int c) {
  if (c == 1 || c == 2)
    count += p[3]; // want fault out-of-bounds
}

int main(void) {
  int c = __VERIFIER_nondet_uchar(), size = 4;
  switch (__VERIFIER_nondet_uchar()) {
  case 0: size = 8; break;
  case 1: size = 2; break;
  }
  probe(calloc(size, 1), c);
}
