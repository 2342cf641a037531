/* Defects that are near to a fault, and faults that are near to the warning. */
#include <stdio.h>
#include <stdlib.h>

static int zeros[2];

static int last(int v[4], int k) { return k ? v[3] : 0; }
int short_argument(void) {
  int b[2] = {0};
  return last(b, zeros[1]); // 'last' accessing 16 bytes in a region of size 8 [-Wstringop-overflow=] => not refuted
}
void wrong_limit(void) {
  char b[4];
  snprintf(b, 8, "a"); // Buffer is accessed out of bounds: b [bufferAccessOutOfBounds] => undecided: a limit that exceeds
  snprintf(b, 8, "abcdef"); // Buffer is accessed out of bounds: b [bufferAccessOutOfBounds] => confirmed
}
void frees_twice(void) {
  char *p = malloc(1);
  free(p);
  free(p); // pointer 'p' used after 'free' [-Wuse-after-free] => confirmed
}
void frees_the_middle(void) {
  char *p = malloc(2);
  if (!p) return;
  free(p + 1); // pointer 'p' used after 'free' [-Wuse-after-free] => refuted
}
char *returns(int c) {
  char *p = malloc(1);
  if (c > 1) free(p);
  if (c == 2)
    return p; // Use of memory after it is freed => undecided
  if (c == 1)
    return p; // Use of memory after it is freed => refuted
  return 0;
}
int overflows(int n) {
  int by[2] = {1, -1};
  return n / by[n < 0]; // Division by zero => undecided: divided by -1
}
