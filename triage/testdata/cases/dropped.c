// What the front end computes by itself, or need not compute, may be the defect.
struct holder { int *p; };
static const struct holder empty = {0};

int shifted(int k) {
  if (k < 1 || k > 9) return 0;
  int a = k + (1 << 31); // signed integer overflow => not refuted
  int b = k + (1 << 30 << 2); // Signed integer overflow for expression '1<<30<<2'. [integerOverflow] => not refuted
  int c = k + (1 << 30); // signed integer overflow => refuted
  int d = k + (int)((1u << 31) >> 4); // signed integer overflow => refuted
  return a ^ b ^ c ^ d;
}

int divided(int k) {
  _Complex double z = 0;
  if (k < 1) return 0;
  int a = (1.0 / 0.0 > 1) / k; // division by zero => not refuted
  int b = (1.0L / 0.0L > 1) / k; // division by zero => not refuted
  int c = (1.0f / -0.0f > 1) / k; // division by zero => not refuted
  int d = (int)(1.0 / z) / k; // division by zero => not refuted
  int e = (1.0 / 2.0 > 1) / k; // division by zero => refuted
  return a ^ b ^ c ^ d ^ e;
}

int unused(int k, int n) {
  double x = 1;
  if (k < 1 || k > 9) return 0;
  x / 0.0, n = n / k; // division by zero => not refuted
  return n << 4, k + 1; // signed integer overflow => not refuted
}

int member_of_constant(int i) {
  int v = 1;
  struct holder full = {&v};
  if (i == 1)
    return *full.p + *empty.p; // Dereference of null pointer (loaded from field 'p') [core.NullDereference] => not refuted
  return *full.p + empty.p[i]; // Array access (via field 'p') results in a null pointer dereference [core.NullDereference] => not refuted
}
