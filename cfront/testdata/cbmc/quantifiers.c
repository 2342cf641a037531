int nondet_int(void);
unsigned nondet_unsigned(void);
struct list { int *items; char tail[3]; } list;
#define IS_ZEROED(size) __CPROVER_forall { int i; (i >= 0 && i < size) ==> ((char *)&list)[i] == 0 }

int main(void) {
  int a[4], x = nondet_int();
  unsigned n = nondet_unsigned();
  switch (nondet_int()) {
  case 0:
    __CPROVER_assume(__CPROVER_forall { int i; 0 <= i && i < 4 ==> a[i] > i });
    assert(a[0] > 0 && a[3] > 3);
    assert(a[3] > 4); // want fault assertion
    break;
  case 1:
    __CPROVER_assume(n <= 4 && __CPROVER_forall { unsigned i; i < n ==> a[i] == 1 });
    assert(n == 0 || a[n - 1] == 1);
    assert(n == 4 || a[n] == 1); // want fault assertion
    break;
  case 2:
    __CPROVER_assume(__CPROVER_exists { int i; 1 < i && i <= 3 && a[i] == 9 });
    assert(a[2] == 9 || a[3] == 9);
    assert(a[2] == 9); // want fault assertion
    break;
  case 3: // these need no bound
    assert(__CPROVER_forall { unsigned i; i < n ==> i + 1 > i });
    assert(__CPROVER_forall { int i; i != x + 77 }); // want fault assertion
    __CPROVER_assume(__CPROVER_exists { int half; half > 0 && half < n && 2 * half == x });
    assert(x % 2 == 0);
    break;
  case 4:
    assert(IS_ZEROED(sizeof list));
    list.tail[2] = x;
    assert(IS_ZEROED(sizeof(int *) + 2) && IS_ZEROED(sizeof(int *) + 3) == !(char)x);
    list.items = a;
    assert(!IS_ZEROED(sizeof list));
    break;
  case 5:
    assert(__CPROVER_exists { char c; c == (char)x });
    assert(__CPROVER_forall { int i; 0 <= i && i < 3 ==> __CPROVER_exists { int j; i < j && j < 4 && j == i + 1 } });
    assert(__CPROVER_exists { int i; 0 <= i && i <= 4 && a[i] == 1 } | 1); // want fault out-of-bounds
    break;
  }
}
