// lutra: triage
// glibc really has the behaviour that this warning needs.
#include <malloc.h>
int main(void) {
  char b[8] = {0}, *p = malloc(4);
  if (!p) return 1;
  size_t n = malloc_usable_size(p);
  return b[n]; // want not refuted "array index is out of bounds"
}
