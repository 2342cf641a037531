/* Nothing here needs a recovery. */
// lutra: --targets-only
int __VERIFIER_nondet_int(void);
struct { int written, untouched; } s;
int seen;

static int skip_f(int k) { return s.written = k; }

int main(void) {
  int k = __VERIFIER_nondet_int();
  int result = skip_f(k), copy = result;
  s.written = 3;
  if (k > 0 && k < 0)
    seen = copy;
  copy = 1;
  if (s.written != 3 || s.untouched || copy != 1)
    seen = 1; // want unreachable
  return 0;
}
