#include <stdlib.h>
#include <string.h>
unsigned char __VERIFIER_nondet_uchar(void);
struct node { int key; };
enum colour { RED };
typedef unsigned long count;
static int unary(int a) { return 1; }
static int binary(int a, int b) { return 2; }
static int key(struct node *n) { return 3; }
static int any(void *p) { return 4; }
static count paint(enum colour c, const char *s) { return 5; }
static int old(a, b) short a; float b; { return 6; }
int later();

int main(void) {
  struct node n;
  int (*table[])(int) = {unary, (int (*)(int))binary};
  int (*visit)(void *) = any;
  unsigned long (*painter)(unsigned, const char *) = paint;
  int (*loose)() = old;
  void (*release)(void *) = free;
  unsigned i = __VERIFIER_nondet_uchar();
  table[0](1);     // want no fault
  table[i & 1](1); // want fault call-type
  visit(&n);       // want no fault
  visit = (int (*)(void *))key;
  visit(&n);        // want fault call-type
  painter(RED, ""); // want no fault
  loose(1, 2.0);    // want no fault
  loose(1, 2);      // want fault call-type
  release(0);       // want no fault
  ((double (*)(double))unary)(1); // want fault call-type
  later(1);         // want no fault
  later(1.5);       // want fault call-type
  return 0;
}

int later(int a) { return 0; }
