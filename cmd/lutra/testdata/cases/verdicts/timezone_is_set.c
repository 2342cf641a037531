// lutra: check
#include <time.h>
int main(void) {
  timezone = 5;
  tzset();
  return 9 / timezone; // want fault division
}
