// lutra: triage --report triage_leak_struct_parameter.report
// Natively: gcc -w -g -fsanitize=address,undefined triage_leak_struct_parameter.c -o ./a && ./a
//   gives: LeakSanitizer: 4 bytes


#include <stdlib.h>
struct h { char *p; long a, b, c; };
void f(struct h h) {
  h.p = malloc(4);
} // want not refuted
int main(void) { struct h h = {0}; f(h); }
