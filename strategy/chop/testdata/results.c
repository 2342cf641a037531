/* A result is a dependent load, in its own frame and turn of a loop. */
// lutra: --targets-only
int __VERIFIER_nondet_int(void);
struct pair { long a, b, c; };
int seen;

static int skip_sign(int k) { return k < 0 ? -1 : k > 0; }
static struct pair skip_pair(long a) { return (struct pair){a, a + 1, 0}; }

static int depth(int n, int k) {
  int sign = skip_sign(k + n);
  return n ? depth(n - 1, k) * 3 + sign : sign;
}

int main(void) {
  int k = __VERIFIER_nondet_int(), last = 5, before = 5;
  for (int i = 0; i < 3; i++) {
    before = last;
    last = skip_sign(i - 1);
  }
  struct pair p = skip_pair(k);
  if (before != 0 || last != 1 || p.b != k + 1L)
    seen = 1; // want unreachable
  int all = depth(2, k);
  if (all == -8)
    seen = 2; // want reachable
  if (all == -8 && k != -1)
    seen = 3; // want unreachable
  return 0;
}
