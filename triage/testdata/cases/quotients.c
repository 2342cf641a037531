/* A division that traps in a run from main is a fault, whatever the warning blames. */
int __VERIFIER_nondet_int(void);

static int any(int n, int by) {
  return by ? n / by : 0; // Division by zero => confirmed
}
static int positive(int n, int by) {
  return by > 0 ? n / by : 0; // Division by zero => refuted
}
int main(void) {
  int n = __VERIFIER_nondet_int(), by = __VERIFIER_nondet_int();
  return positive(n, by) + any(n, by);
}
