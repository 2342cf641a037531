// An unsupported construct costs only what might come after it.
int __VERIFIER_nondet_int(void);
typedef int vector __attribute__((vector_size(16)));

static void called(void) {
  return; // want unknown unsupported
}

int main(void) {
  int n = __VERIFIER_nondet_int();
  vector v, w;
  void nested(void) { called(); }
  if (n > 5 && n < 3)
    return 1; // want unreachable
  if (n == 1) {
    __asm__("cpuid");
    return 2; // want unknown unsupported
  }
  if (n == 2) {
    w = v + v;
    return 3; // want unknown unsupported
  }
  if (n == 3)
    nested();
  w = v;
  return 0; // want reachable
}
