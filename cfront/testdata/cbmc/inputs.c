// Inputs, assumptions and assertions, with no header.
struct pair { short a; long b; };
int nondet_int(void);
_Bool nondet_bool();
unsigned char nondet_uchar(void);
struct pair nondet_pair(void);
int __CPROVER_uninterpreted_f(int, long);
int __CPROVER_uninterpreted_g(int, long);
int nondet_own(void) { return 7; }

volatile int flag;
void never_called(void) { flag = 2; }

int main(void) {
  int x = nondet_int(), y = nondet_int();
  __CPROVER_assume(x > 0 && x < 10);
  switch (nondet_uchar()) {
  case 0:
    assert(x != 0);
    assert(x != 9); // want fault assertion
    break;
  case 1:
    __CPROVER_assert(x == y, "each call has a value of its own"); // want fault assertion
    break;
  case 2:
    __CPROVER_precondition(nondet_bool() <= 1, "a truth value");
    __CPROVER_postcondition(nondet_pair().b != 1234567, "any member"); // want fault assertion
    break;
  case 3: {
    int (*source)(void) = nondet_int;
    assert(source() != 5); // want fault assertion
    assert(nondet_own() == 7);
    break;
  }
  case 4:
    assert(x == y ==> __CPROVER_uninterpreted_f(x, 1) == __CPROVER_uninterpreted_f(y, 1));
    assert(__CPROVER_uninterpreted_f(x, 1) == __CPROVER_uninterpreted_f(x, 2)); // want fault assertion
    assert(__CPROVER_uninterpreted_f(x, 1) == __CPROVER_uninterpreted_g(x, 1)); // want fault assertion
    break;
  case 5:
    assert((x > 5 <==> x >= 6) && (0 ==> 0 ==> 0) && !(1 || 0 ==> 0));
    assert(x > 5 ==> x > 6); // want fault assertion
    break;
  case 7: {
    struct { struct pair p; int *at[2]; unsigned bits : 3; } a, b; // their padding may differ
    a.p.a = b.p.a = 1, a.p.b = b.p.b = x, a.at[0] = b.at[0] = &x, a.at[1] = b.at[1] = 0, a.bits = b.bits = 5;
    assert(a == b && !(a.p != b.p));
    b.at[1] = y ? 0 : &y;
    assert(a == b); // want fault assertion
    break;
  }
  case 8:
    flag = 1;
    assert(flag == 1);
    break;
  case 6:
    assert(__CPROVER_overflow_plus(y, 1) == (y == 2147483647));
    assert(__CPROVER_overflow_minus(0u, y) == (y != 0));
    assert(__CPROVER_overflow_mult(1ull << 62, x) == (x > 3));
    assert(__CPROVER_overflow_unary_minus(y) == (y == -2147483647 - 1));
    assert(__CPROVER_overflow_shl(x, 28) == (x > 7));
    assert(!__CPROVER_overflow_plus((char)x, (char)127));
    break;
  }
}
