// lutra: triage --report triage_mmap_fails.report
// Natively: gcc -w -g -fsanitize=address,undefined triage_mmap_fails.c -o ./a && ./a
//   gives: a double free

#include <stdlib.h>
#include <sys/mman.h>
int main(void) {
  char *q = malloc(1);
  if (mmap(0, 1UL << 60, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED)
    free(q);
  free(q); // want not refuted
}
