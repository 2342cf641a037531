// lutra: reach --fault
// A fault counts for every line of its statement, and for no line of another.
int __VERIFIER_nondet_int(void);
static int sum(int a, int b, int c) { return a + b + c; }
int main(void) {
  int n = __VERIFIER_nondet_int(), table[2] = {0};
  int first =     // want reachable
      1 / (n - 1);
  sum(1 / (n - 2),
      2,          // want reachable
      3);         // want reachable
  if (n > 0 &&    // want unreachable
      n < 9)      // want unreachable
    table[n] = 1; // want reachable
  for (int i = 0;   // want unreachable
       i < 1;       // want unreachable
       i += 1 + 0 / (n - 20)) // want reachable
    first++;      // want unreachable
  do
    first--;      // want unreachable
  while (first < 5 && // want reachable
         0 / (n - 30));
  return first;   // want unreachable
}
