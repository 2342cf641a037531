/* A confirmation is of the value that the warning means. */
#include <stdlib.h>
#include <string.h>

int __VERIFIER_nondet_int(void);
struct pair { char *left, *right; };
static int zero[1], one[1] = {1};
static char *nothing[1], text[4] = "abc";
#define BOTH(p, q) (*(p) + *(q))

static int spare, *global = &spare;
static int first(int x, int y) { return 0; }

int main(void) {
  int a = zero[0], b = one[0], small[2] = {0}, large[4] = {0};
  char *p = nothing[0], *q = text, *r = nothing[0], *gone = calloc(1, 4), *live = calloc(1, 4);
  struct pair two = {p, q}, *pairs[2] = {&two, 0};
  int unset, most = 2147483647;
  if (!gone || !live) abort();
  free(gone);
  switch (__VERIFIER_nondet_int()) {
  case 0: return 6/b + 7/a; // @/a Division by zero [core.DivideZero] => confirmed
  case 1: return 6/b + 7/a; // @/b Division by zero [core.DivideZero] => undecided: not the one that the warning names
  case 2: return *q + *p; // @*p Dereference of null pointer [core.NullDereference] => confirmed
  case 3: return *q + *p; // @*q Dereference of null pointer [core.NullDereference] => undecided: not the one
  case 4: return *q + *p; // Dereference of null pointer [core.NullDereference] => confirmed
  case 5: return BOTH(q, p); // @BOTH Dereference of null pointer [core.NullDereference] => undecided: may mean any of
  case 6: return BOTH(p, p); // @BOTH Dereference of null pointer [core.NullDereference] => confirmed
  case 7: return strcmp(q, p); // use of NULL 'p' where non-null expected [-Wanalyzer-null-argument] => confirmed
  case 8: return strcmp(q, p); // use of NULL 'q' where non-null expected [-Wanalyzer-null-argument] => not confirmed
  case 9: return strcmp(q, p); // Null pointer passed to 1st parameter expecting 'nonnull' [core.NonNullParamChecker] => not confirmed
  case 10: return strcmp(q, p); // Null pointer passed to 2nd parameter expecting 'nonnull' [core.NonNullParamChecker] => confirmed
  case 11: return strcmp(two.right, two.left); // use of NULL 'two.right' where non-null expected [-Wanalyzer-null-argument] => not confirmed
  case 12: return strcmp(two.right, two.left); // use of NULL 'two.left' where non-null expected [-Wanalyzer-null-argument] => confirmed
  case 13: return strcmp(q, p); // use of NULL '*other.name' where non-null expected [-Wanalyzer-null-argument] => undecided: may mean any of
  case 14: return strcmp(r, p); // use of NULL '*other.name' where non-null expected [-Wanalyzer-null-argument] => confirmed
  case 15: return strcmp(live, gone); // use after 'free' of 'gone' [-Wanalyzer-use-after-free] => confirmed
  case 16: return strcmp(live, gone); // use after 'free' of 'live' [-Wanalyzer-use-after-free] => not confirmed
  case 17: return large[b + 2] + small[b + 2]; // Array 'small[2]' accessed at index 3, which is out of bounds. [arrayIndexOutOfBounds] => confirmed
  case 18: return large[b + 2] + small[b + 2]; // Array 'large[4]' accessed at index 4, which is out of bounds. [arrayIndexOutOfBounds] => not confirmed
  case 19: memcpy(large, small, 8 + b); break; // Buffer is accessed out of bounds: small [bufferAccessOutOfBounds] => confirmed
  case 20: memcpy(large, small, 8 + b); break; // Buffer is accessed out of bounds: large [bufferAccessOutOfBounds] => not confirmed
  case 21: free(live + b); break; // double free [CWE-415] => not confirmed
  case 22: free(gone); break; // 'free' of 'gone' which points to memory not on the heap [-Wanalyzer-free-of-non-heap] => not confirmed
  case 23: free(gone); break; // Memory pointed to by 'live' is freed twice. [doubleFree] => not confirmed
  case 24: return (global != 0) + *p; // Null pointer dereference: global [nullPointer] => not confirmed
  case 25: return first(unset, b); // 1st function call argument is an uninitialized value [core.CallAndMessage] => confirmed
  case 26: return first(unset, b); // 2nd function call argument is an uninitialized value [core.CallAndMessage] => not confirmed
  case 27: return unset + b; // The left operand of '+' is a garbage value [core.UndefinedBinaryOperatorResult] => confirmed
  case 28: return unset + b; // The right operand of '+' is a garbage value [core.UndefinedBinaryOperatorResult] => not confirmed
  case 29: return pairs[0]->left == pairs[1]->right; // Access to field 'right' results in a dereference of a null pointer [core.NullDereference] => confirmed
  case 30: return pairs[0]->left == pairs[1]->right; // Access to field 'left' results in a dereference of a null pointer [core.NullDereference] => not confirmed
  case 31: return (b + 1) ^ (most * 2); // Signed integer overflow for expression 'most*2'. [integerOverflow] => confirmed
  case 32: return (b + 1) ^ (most * 2); // Signed integer overflow for expression 'b+1'. [integerOverflow] => not confirmed
  case 33: small[b + 1] = large[b]; break; // out-of-bounds write [CWE-787] => confirmed
  case 34: small[b + 1] = large[b]; break; // out-of-bounds read [CWE-125] => not confirmed
  }
  return 0;
}
