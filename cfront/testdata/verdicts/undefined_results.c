// No proof rests on a result that gcc leaves undefined.
unsigned __VERIFIER_nondet_uint(void);

int main(void) {
  unsigned x = __VERIFIER_nondet_uint();
  if (x != 0 && (__builtin_clz(x) > 31 || __builtin_ctzll(x) > 31))
    return 1; // want unreachable
  if (x == 0 && __builtin_clz(x) != 32)
    return 2; // want reachable
  if (x == 0 && __builtin_ctzl(x) < 0)
    return 3; // want reachable
  if (x == 0 && (__builtin_ffs(x) != 0 || __builtin_clrsb(x) != 31))
    return 4; // want unreachable
  return 0;
}
