/* Words that can be read as more than the engine's own fault. */
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

int __VERIFIER_nondet_int(void);
struct item { long key, link; };
static struct item *nothing[1];
static long *links[1];
static int lowest[1] = {INT_MIN}, minus[1] = {-1};

static long quotient(int a, int b) {
  return (long)(a / b) + 1; // signed integer overflow [CWE-190] => undecided: another kind, division
}
static void link_of(long **out, struct item *it) {
  *out = &it->link; // null pointer dereference [CWE-476] => undecided
}
static void first_of(long **out, struct item *it) {
  *out = &it->key; // null pointer dereference [CWE-476] => undecided
}

static long *named(struct item *it) {
  long *key = &it->key; // null pointer dereference [CWE-476] => undecided
  key = &nothing[0]->link; links[0] = key; // null pointer dereference [CWE-476] => undecided
  return key;
}

int main(void) {
  int n = __VERIFIER_nondet_int(), unused; // unused variable 'unused' [-Wunused-variable] => no-claim
  char cell[1] = {0}, *p = cell;
  switch (n) {
  case 0: return quotient(lowest[0], minus[0]);
  case 1: link_of(links, nothing[0]); break;
  case 2: first_of(links, nothing[0]); break;
  case 10: return isalpha(n * 999); // out-of-bounds access [CWE-119] => not refuted
  case 9: named(nothing[0]); break;
  case 3: return abs(lowest[0]) - n * 0; // signed integer overflow [CWE-190] => confirmed
  case 4: return minus[0] << n; // undefined shift [CWE-1335] => undecided: the left operand
  case 5: return minus[0] << n; // shift exponent is out of range => refuted
  case 6: return *(p + 4 * n - 24); // pointer arithmetic leaves the object [CWE-119] => undecided: no check for
  case 7: return p ? p[n] : 0; // null pointer dereference [CWE-476] [CWE-125] => undecided: more than one kind
  case 8: return 1 / (n - 7); // resource leak: f [resourceLeak] => undecided: allocates nothing
  }
  return 0;
}
