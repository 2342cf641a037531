// lutra: triage --report triage_write_fails.report
// Natively: gcc -w -g -fsanitize=address,undefined triage_write_fails.c -o ./a && ./a >/dev/full
//   gives: LeakSanitizer: 8 bytes


#include <stdlib.h>
#include <unistd.h>
int main(void) {
  char *p = malloc(8);
  if (!p) return 1;
  if (write(1, "x", 1) != 1)
    return 1; // want not refuted
  free(p);
  return 0;
}
