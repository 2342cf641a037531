// lutra: reach --line
// A line of a long statement runs when its own code does.
int __VERIFIER_nondet_int(void);
static int yes(void) { return 1; }
static int pair(int a, int b) { return a + b; }
int main(void) {
  int n = __VERIFIER_nondet_int() & 3;
  int x = n < 4 ? // want reachable
      yes() :     // want reachable
      yes();      // want unreachable
  x = pair(1,
           x) + (n > 3 ? yes() : 0); // want reachable
  x = x ||
      yes();      // want unreachable
  x = n > 3 ?
      yes() : x;  // want not unreachable
  x = n < 4 ?
      x : yes();  // want not unreachable
  x = pair(n,
           x); if (n > 3) x++; // want reachable
  return x;
}
