/* A call through a pointer is skipped only when it enters a named function. */
// lutra: --targets-only
int __VERIFIER_nondet_int(void);
int x, seen;

static void skip_one(void) { x += 1; }
static void two(void) { x += 2; }

int main(void) {
  void (*table[])(void) = {skip_one, two};
  for (int i = 0; i < 2; i++)
    table[i]();
  table[__VERIFIER_nondet_int() & 1]();
  if (x == 4)
    seen = 1; // want reachable
  if (x != 4 && x != 5)
    seen = 2; // want unreachable
  return 0;
}
