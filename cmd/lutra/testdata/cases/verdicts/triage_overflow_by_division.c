// lutra: triage
// Natively: gcc -w -g -fsanitize=address,undefined triage_overflow_by_division.c -o ./a && ./a
//   gives: division of -2147483648 by -1
//
#include <limits.h>
long f(int a, int b) {
  return (long)(a / b) + 1; // want not refuted "signed integer overflow"
}
int main(void) { return f(INT_MIN, -1); }
