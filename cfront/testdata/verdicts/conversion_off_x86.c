// Off x86, a float that does not fit its integer type may convert to anything.
// lutra: --triple arm-none-eabi
int __VERIFIER_nondet_int(void);

int main(void) {
  double large = 3e9, edge = -2147483648.5;
  float negative = -1, small = -0.5f, least = -2147483648.0f;
  switch (__VERIFIER_nondet_int()) {
  case 0:
    if ((int)large > 0)
      return 1; // want reachable
    break;
  case 1:
    if ((unsigned char)negative == 0)
      return 2; // want reachable
    break;
  default:
    if ((unsigned)large != 3000000000u || (long long)large != 3000000000 || (unsigned)small != 0 || (int)edge != (int)least)
      return 3; // want unreachable
  }
  return 0;
}
