/* A recovery follows only the paths that agree with its dependent state, and
   with the recoveries before it. */
// lutra: --targets-only
int __VERIFIER_nondet_int(void);
int x, y, seen;

static void skip_f(int k) {
  if (k > 0)
    x = 1;
  else
    y = 1;
}

int main(void) {
  int k = __VERIFIER_nondet_int();
  skip_f(k);
  if (k > 5 && y)
    seen = 1; // want unreachable
  if (x && y)
    seen = 2; // want unreachable
  if (y)
    seen = 3; // want reachable
  return 0;
}
