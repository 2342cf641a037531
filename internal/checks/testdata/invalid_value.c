#include <stdlib.h>
#include <string.h>
unsigned char __VERIFIER_nondet_uchar(void);
static volatile int sink;
struct flags { _Bool a : 1, b : 1; };

int main(void) {
  unsigned n = __VERIFIER_nondet_uchar();
  struct flags f = {1, 1};
  _Bool flag = n;
  char bytes[4], *none = 0;
  sink = f.a + f.b + flag;     // want no fault
  memset(&flag, n, 1);
  sink = flag;                 // want fault invalid-value
  sink = __builtin_clz(n | 1); // want no fault
  sink = __builtin_ctz(n);     // want fault invalid-value
  memcpy(bytes, "a", 0);       // want no fault
  memcpy(bytes, none, 0);      // want fault invalid-value
  free(aligned_alloc(16, 32)); // want no fault
  free(aligned_alloc(3, 9));   // want fault invalid-value
  free(malloc(n));             // want no fault
  free(malloc((int)n - 1));    // want fault invalid-value
  int row[n % 2];              // want fault invalid-value
  return 0;
}
