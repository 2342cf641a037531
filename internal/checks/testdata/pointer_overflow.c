#include <stddef.h>
long __VERIFIER_nondet_long(void);
struct pair { int a, b; };
static void *volatile sink;

int main(void) {
  char text[4], *p = text, *none = 0;
  struct pair *nothing = 0;
  long n = __VERIFIER_nondet_long();
  sink = none + 0 * n;   // want no fault
  sink = none + (n & 1); // want fault pointer-overflow
  sink = none + 1;       // want fault pointer-overflow
  sink = &nothing->b;    // want fault pointer-overflow
  sink = p + n % 1000;   // want no fault
  sink = p + n;          // want fault pointer-overflow
  sink = (void *)offsetof(struct pair, b); // want no fault
  sink = &((struct pair *)0)->b;           // want no fault
  none = (char *)-8;
  sink = none + (n & 7); // want no fault
  sink = none + (n & 9); // want fault pointer-overflow
  return nothing[n & 1].b; // want fault null-dereference
}
