// lutra: triage
// glibc has buffered the second byte before it changes, and so this divides by zero.
#include <stdio.h>
int main(void) {
  char bytes[] = "aaaaaaa";
  FILE *f = fmemopen(bytes, 7, "r");
  if (!f)
    return 0;
  fgetc(f);
  bytes[1] = 'b';
  int c = fgetc(f);
  return 9 / (c - 'a'); // want not refuted "Division by zero"
}
