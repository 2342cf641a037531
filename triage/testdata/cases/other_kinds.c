/* Kinds that a checker defines, and kinds that have no check. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void die(int n, ...) {
  va_list rest;
  va_start(rest, n);
  exit(va_arg(rest, int));
}

static int first(int n, ...) {
  va_list rest;
  va_start(rest, n);
  if (n < 0)
    return 0; // va_list 'rest' was opened but not closed by va_end(). [va_end_missing] => refuted: never runs
  return va_arg(rest, int); // va_list 'rest' was opened but not closed by va_end(). [va_end_missing] => no-claim
}

static void clear(int *v, int n) {
  while (n--)
    v[n] = 0;
}

static int *local(void) {
  int n = 1;
  return &n; // function returns address of local variable [-Wreturn-local-addr] => undecided: no kind of fault
}

int main(void) {
  struct { int cells[2], after; } s = {{0}};
  int c = getchar(), m[2][2] = {{0}}, pair[2];
  char b[8] = "abcdefg", *p = NULL;
  switch (getchar()) {
  case 1: s.cells[c & 2] = 1; break; // Array 's.cells[2]' accessed at index 2, which is out of bounds. [arrayIndexOutOfBounds] => confirmed
  case 2: s.cells[c & 1] = 1; break; // Array 's.cells[2]' accessed at index 2, which is out of bounds. [arrayIndexOutOfBounds] => refuted
  case 3: return m[0][c & 2]; // array subscript 2 is above array bounds of 'int[2]' [-Warray-bounds=] => confirmed
  case 4: memcpy(b + 1, b, c & 3); break; // overlapping buffers passed as arguments to 'memcpy' [-Wanalyzer-overlapping-buffers] => confirmed
  case 5: return (int)(c * 1e20); // Undefined behaviour: float (1e+20) to integer conversion overflow. [floatConversionOverflow] => confirmed
  case 6: return 1 << (c | 32); // Signed integer overflow for expression '1<<(c|32)'. [integerOverflow] => not refuted
  case 12: strcpy(b, "far too long"); break; // @strcpy String copy function overflows the destination buffer [alpha.unix.cstring.OutOfBounds] => confirmed
  case 13: return *local(); // dereference of NULL '0' [CWE-476] [-Wanalyzer-null-dereference] => not refuted
  case 14: printf("%s", c); break; // format '%s' expects argument of type 'char *', but argument 2 has type 'int' [-Wformat=] => confirmed
  case 7: return (c - 9) << 2; // Shifting a negative value is technically undefined behaviour [shiftNegativeLHS] => confirmed
  case 8: return (c & 7) << 2; // The result of the left shift is undefined because the left operand is negative [core.UndefinedBinaryOperatorResult] => refuted
  case 9: clear(pair, 3); break; // 'clear' accessing 12 bytes in a region of size 8 [-Wstringop-overflow=] => confirmed
  case 10: return p + c == b; // Pointer addition with NULL pointer. [nullPointerArithmetic] => confirmed
  case 11: die(1, 2);
  }
  return first(1, s.after); // comparison of integer expressions of different signedness [-Wsign-compare] => no-claim
}
