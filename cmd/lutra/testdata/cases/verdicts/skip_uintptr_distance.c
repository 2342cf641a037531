// lutra: reach --skip f --line
// Natively: gcc -w skip_uintptr_distance.c -o ./a && ./a
//   gives: exits with 77
#include <stdint.h>
char a[4], b[4];
void f(void) { *(a + ((uintptr_t)b - (uintptr_t)a)) = 1; }
int main(void) {
  f();
  if (b[0])
    return 77; // want not unreachable
  return 0;
}
