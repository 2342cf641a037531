// lutra: reach --entry f --line
// Natively: gcc -w entry_skips_destructor.c -o ./a && ./a
//   gives: exits with 77
#include <stdlib.h>
#include <unistd.h>
__attribute__((destructor)) static void last(void) {
  _exit(77); // want not unreachable
}
void f(void) { exit(0); }
int main(void) { f(); }
