// lutra: reach --line
// Natively: gcc -w pointer_sign.c -o ./a && ./a
//   gives: exits with 77, wherever g lies
#include <stdint.h>
int g;
int main(void) {
  intptr_t tagged = (intptr_t)&g + INTPTR_MIN;
  if (tagged < 0)
    return 77; // want not unreachable
  return 0;
}
