/* The search for leaks sees what skipped calls freed, and what they lost. */
// lutra: --targets-only --detect leak
#include <stdlib.h>
void *root;

static void skip_free(void *p) { free(p); }
static void skip_forget(void) { root = 0; }

int main(void) {
  void *p = malloc(1); // want no fault
  root = malloc(2);    // want fault leak
  skip_free(p);
  skip_forget();
  return 0;
}
