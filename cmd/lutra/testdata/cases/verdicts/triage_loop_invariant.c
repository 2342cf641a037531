// lutra: triage
// The proof needs a loop invariant.
extern unsigned __VERIFIER_nondet_uint(void);
int main(void) {
  unsigned n = __VERIFIER_nondet_uint(), i = 0, j = 0;
  while (i < n) { i++; j += 3; }
  return 100 / (j - 3 * i + 1); // want refuted "Division by zero [core.DivideZero]"
}
