#include <stdlib.h>
int __VERIFIER_nondet_int(void);
static volatile long sink;

int main(void) {
  int n = __VERIFIER_nondet_int(), minus = -1;
  unsigned short crc = n;
  sink = -n;                  // want fault signed-overflow
  sink = abs(n);              // want fault signed-overflow
  sink = labs(n);             // want no fault
  sink = (n & 1) << 30;       // want no fault
  sink = (n & 1) << 31;       // want fault signed-overflow
  sink = (unsigned)n << 31;   // want no fault
  sink = minus << 1;          // want fault signed-overflow
  sink = 1 << 31;             // want fault signed-overflow
  sink = 1 << (n & 15);       // want no fault
  sink = n & ~0xff ? 0 : n << 8;         // want no fault
  sink = n < 0 ? n << 8 : 0;             // want fault signed-overflow
  sink = crc & 0x8000 ? crc << 1 ^ 7 : crc << 1; // want no fault
  return 1 << n; // want fault shift, fault signed-overflow
}
