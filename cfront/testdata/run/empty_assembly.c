// An asm statement with no instructions moves inputs to the outputs that they are tied to.
#include <stdio.h>

int main(void) {
  int a = 1, b = 2, cells[2] = {3, 4}, *p = cells;
  __asm__("" : "=r"(a), "=r"(b) : "1"(a), "0"(b));
  __asm__("" : "=r"(cells[0]), "=r"(cells[1]) : "1"(cells[0]), "0"(cells[1]));
  printf("%d %d %d %d\n", a, b, cells[0], cells[1]);
  __asm__("" : [out] "=r"(a) : "[out]"(b++), "r"(p++), "m"(cells));
  __asm__("\n\t" : "+r"(a), "+m"(b) : : "memory");
  printf("%d %d %d\n", a, b, *p);
  float real = 1.5;
  __asm__("" : "=r"(a) : "0"(real));
  __asm__("" : "=r"(real) : "0"(0x40200000));
  short low;
  __asm__("" : "=r"(low) : "0"(0x12345678 + b));
  printf("%x %g %x\n", a, real, low);
}
