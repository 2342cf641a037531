// lutra: --apply-loop-contracts
int nondet_int(void);
unsigned nondet_unsigned(void), total, other;

static unsigned count(unsigned n, unsigned stop) {
  total = 0;
  for (unsigned i = 0; i < n; i++)
  __CPROVER_assigns(i, total)
  __CPROVER_loop_invariant(i <= n && total == i)
  __CPROVER_decreases(n - i)
  {
    if (i == stop)
      return i;
    total++;
  }
  return total;
}

int main(void) {
  unsigned n = nondet_unsigned(), i = 0, j = 0;
  switch (nondet_int()) {
  case 0:
    assert(count(n, -1) == n);
    other = 1; // no write set is left open
    assert(count(n, 1000000) == n); // want fault assertion
    break;
  case 1:
    while (i < n) // want fault assertion
    __CPROVER_loop_invariant(i > 0)
      i++;
    break;
  case 2:
    while (i < n)
    __CPROVER_loop_invariant(i < 1000000) // want fault assertion
      i++;
    break;
  case 3:
    do
    __CPROVER_loop_invariant(j == __CPROVER_loop_entry(j) + i && (i == 0 || i < n))
    __CPROVER_decreases(n - i, 0)
      i++, j++;
    while (i < n);
    assert(i == j);
    assert(j != 123456); // want fault assertion
    break;
  case 4:
    while (i < n)
    __CPROVER_decreases(n, i) // want fault assertion
      i++;
    break;
  case 5:
    while (i < n)
    __CPROVER_assigns(i, total)
      if (i++ == 77777)
        other++; // want fault assertion
    break;
  case 6:
    while (i < n)
    __CPROVER_loop_invariant(1)
      total++; // want incomplete unsupported
    break;
  case 8: // what follows the last turn is no part of the loop
    while (i < n)
    __CPROVER_assigns(i)
    {
      for (unsigned k = 0; k < n; k++)
      __CPROVER_assigns(k)
        if (k == 55555) {
          j = other = 1;
          goto found;
        }
      i++;
    }
  found:
    total = 1;
    assert(j == other);
    assert(j == 0); // want fault assertion
    break;
  case 7: // a loop that is not entered needs no invariant
    for (i = n; i < n; i++)
    __CPROVER_loop_invariant(i < n)
      ;
    break;
  }
}
