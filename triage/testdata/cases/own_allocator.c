/* The real library calls the program's malloc where no model does. */
#include <stdio.h>

static _Alignas(16) char pool[8192];
static int untouched = 1;
void *malloc(size_t n) { untouched = 0; return n <= sizeof pool ? pool : 0; }
void free(void *p) {}

int main(void) {
  puts("a");
  return 8 / untouched; // division by zero [CWE-369] => undecided: puts calls the program's own allocator
}
