#include "harness.h"

int main(void) {
  unsigned n = any_byte();
  char from[100] = "abcdefgh", to[80] = {0};
  switch (any_byte()) {
  case 0: {
    char *p = malloc(n);
    p[9] = 1; // want fault out-of-bounds
    if (n < 10)
      sink = 1; // want unreachable
    if (n == 200)
      sink = 1; // want reachable
    p[n - 1] = 2; // want no fault
    if (p[9] == 2 && n != 10)
      sink = 1; // want unreachable
    break;
  }
  case 1:
    memcpy(to, from, n); // want fault out-of-bounds
    if (to[3] == 'd' && to[4] == 0 && n != 4)
      sink = 1; // want unreachable
    if (n == 0)
      sink = 1; // want reachable
    if (n == 80)
      sink = 1; // want reachable
    break;
  case 2: {
    int *zeros = calloc(n + 1, sizeof *zeros);
    if (zeros[n])
      sink = 1; // want unreachable
    break;
  }
  case 3: {
    char *pointers[3] = {from, to, from + 1}, *copies[3] = {to, to, to};
    if (n > 3)
      break;
    memcpy(copies, pointers, n * sizeof *pointers);
    if (*copies[2] == 'b') // want no fault
      sink = n == 3 ? 1 : 1 / 0; // want no fault
    break;
  }
  case 4: {
    int vla[n + 1];
    vla[n] = 1; // want no fault
    vla[5] = 1; // want fault out-of-bounds
    break;
  }
  case 5: {
    char *p = realloc(NULL, 2);
    p[0] = 'a', p[1] = 'b';
    p = realloc(p, n + 1);
    if (p[0] != 'a' || n > 0 && p[1] != 'b')
      sink = 1; // want unreachable
    break;
  }
  }
}
