// lutra: --detect leak
// A pointer that nothing reads still keeps an object from leaking.
#include "../harness.h"

static void *kept;

int main(void) {
  kept = malloc(1); // want fault leak
  either((void)0, kept = 0);
}
