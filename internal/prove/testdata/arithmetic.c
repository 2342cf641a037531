/* What analysers mean by an overflow or a division by zero. */
#include <stdlib.h>

long quotient(int a, int b) {
  long n = (long)(a / b) + 1; // maybe signed-overflow
  n = a % b; // maybe signed-overflow
  return b > 0 ? a / b : n; // never signed-overflow
}
int shifted(int a, unsigned char c) {
  int n = a << 1; // maybe signed-overflow
  n = 1 << (c & 31); // maybe signed-overflow
  n = (unsigned)a << 1; // never signed-overflow
  return c << 8; // never signed-overflow
}
int absolute(int a) {
  return abs(a) / 2 + 1; // maybe signed-overflow
}
double floating(double x, int n) {
  double y = n ? 8 / n + 1 / x : 0; // maybe division
  return y + 1 / 2.5; // never division
}
int after_bad_shift(int count) {
  unsigned bit = 1u << count;
  return count == 32 ? 8 / (int)(bit - 1) : 0; // maybe division
}
int negative_length(int n) {
  if (n == 0) return 0;
  char a[n];
  return a[0] = 1; // maybe out-of-bounds
}
