// lutra: run
// Without their headers, gcc expands isdigit and isinf in place. Each true result here is 1.
#include <wctype.h>
int isinf(double);
int main(void) {
  volatile int digit = '7', large = 1000;
  volatile double lowest = -1 / 0.0;
  return isdigit(digit) + 2 * iswdigit(digit) + 4 * isinf(lowest) + 8 * isdigit(large); // want status 7
}
