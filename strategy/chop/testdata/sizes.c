/* Objects of symbolic size pass from a recovery to its dependent state. */
// lutra: --targets-only
#include <stdlib.h>
#include <string.h>
unsigned __VERIFIER_nondet_uint(void);
char *made;
int seen;

static void skip_make(size_t n) { made = calloc(n, 1), made[1] = 5; }
static void skip_clear(char *p, size_t n) { memset(p, 0, n); }

int main(void) {
  size_t n = __VERIFIER_nondet_uint();
  if (n < 4)
    return 0;
  char *p = malloc(n);
  p[0] = 1;
  skip_clear(p, n);
  skip_make(n);
  if (p[0] || made[1] != 5 || made[2])
    seen = 1; // want unreachable
  return made[4]; // want fault out-of-bounds
}
