/* Streams and errno are memory like any other, and a call of printf keeps proofs. */
// lutra: --targets-only --sym-stdin 2
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
int seen;

static void skip_line(void) { getchar(); }
static void skip_log(int n) { printf("%d\n", n); }
static void skip_parse(void) { strtol("99999999999999999999999", 0, 10); }

int main(void) {
  skip_log(1);
  skip_line();
  skip_parse();
  if (errno != ERANGE)
    seen = 1; // want unreachable
  if (getchar() == 'b')
    seen = 2; // want reachable
  if (getchar() != EOF)
    seen = 3; // want unreachable
  return 0;
}
