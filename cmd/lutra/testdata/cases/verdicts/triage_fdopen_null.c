// lutra: triage
// glibc really has the behaviour that this warning needs.
#include <stdio.h>
int main(void) {
  FILE *f = fdopen(1, "w");
  fputs("x", f); // want not refuted "use of possibly-NULL 'f' where non-null expected"
  return 0;
}
