int nondet_int(void), nondet_fill(int *);
void *nondet_pointer(void);

int main(void) {
  int x = 0;
  switch (nondet_int()) {
  case 0:
    __CPROVER_assume(__CPROVER_forall { int i; i != x });
    return 1; // want unknown unsupported, incomplete unsupported
  case 1:
    nondet_fill(&x);
    if (x)
      return 2; // want unknown external, incomplete external
    break;
  case 2:
    if (__CPROVER_r_ok(nondet_pointer(), 1))
      return 3; // want unknown approximation, incomplete approximation
    break;
  case 3:
  __CPROVER_ASYNC_1:
    x = 1;
    return 4; // want unknown unsupported
  }
}
