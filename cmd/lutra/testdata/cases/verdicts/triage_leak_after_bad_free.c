// lutra: triage
// Natively: gcc -w -g -fsanitize=address,undefined triage_leak_after_bad_free.c -o ./a && ./a
//   gives: ASan stops at the free; the object is never freed
#include <stdlib.h>
int main(void) {
  char *p = malloc(8);
  if (!p) return 0;
  free(p + 1);
  return 0; // want not refuted "leak of 'p' [CWE-401]"
}
