int __VERIFIER_nondet_int(void);
void elsewhere(void);

int table[4];
const char *text = "// want nothing: this is no comment";

int main(void) {
  int n = __VERIFIER_nondet_int();
  if (n > 4 && n < 3)
    table[0] = 1; // want unreachable
  if (n == 4)
    table[n] = 0; // want reachable, fault out-of-bounds
  table[n & 3] = 2; /* want no fault */
  if (n == 9) {
    elsewhere();
    return 1; // want unknown external
  }
  return 0;
}
