// lutra: triage --report triage_generic_bounds.report
// Natively: gcc -w -O1 -D_FORTIFY_SOURCE=2 triage_generic_bounds.c -o ./a && ./a
//   gives: aborts: buffer overflow detected (at the snprintf; the strncat has a wrong size, and no native fault)
//
#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
  char b[8] = "";
  strncat(b, "x", 16); // want not refuted
  snprintf(b, 16, "%d", 1);
  return b[0];
}
