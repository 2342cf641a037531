// A call is named by how often it has run, and its inputs by the call. So a path that was taken
// past a call must have counted it, or its witness reads other inputs.
unsigned char __VERIFIER_nondet_uchar(void);
int total;

static int maybe_read(int really) {
  if (really)
    return __VERIFIER_nondet_uchar();
  return 0;
}

int main(void) {
  for (int i = 0; i < 3; i++) {
    int c = __VERIFIER_nondet_uchar();
    if (c == 1 || c == 2)
      total += 1 + maybe_read(i == 2);
    if (c == 7)
      total += 1000;
  }
  if (total == 3 + 77)
    return 1; // want reachable
  if (total == 1002 + 200)
    return 2; // want reachable
  if (total == 300)
    return 3; // want unreachable
}
