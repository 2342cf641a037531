// lutra: triage --report triage_read_fails.report
// Natively: gcc -w -g -fsanitize=address,undefined triage_read_fails.c -o ./a && ./a </tmp
//   gives: index -1 out of bounds

#include <stdio.h>
#include <unistd.h>
int main(void) {
  char b[16];
  long n = read(0, b, 15);
  if (n < 0) puts("error");
  b[n] = 0; // want not refuted
  return b[0];
}
