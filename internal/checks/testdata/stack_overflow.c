#include <alloca.h>
#include <setjmp.h>
unsigned __VERIFIER_nondet_uint(void);
static jmp_buf back;

static int descend(int n, int jumps) {
  char page[1 << 16]; // want fault stack-overflow
  page[0] = 0;
  if (n == 0 && jumps)
    longjmp(back, 1);
  return n ? descend(n - 1, jumps) + page[0] : 0;
}

static int shallow(int n, int jumps) {
  char page[1 << 16]; // want no fault
  page[0] = 0;
  if (n == 0 && jumps)
    longjmp(back, 1);
  return n ? shallow(n - 1, jumps) + page[0] : 0;
}

int main(void) {
  unsigned n = __VERIFIER_nondet_uint();
  switch (__VERIFIER_nondet_uint()) {
  case 0:
    return descend(129, 0);
  case 1:
    for (volatile int i = 0; i < 3; i++)
      if (!setjmp(back))
        shallow(120, i & 1);
    return shallow(120, 0);
  case 2: {
    char any[n + 1UL]; // want fault stack-overflow
    break;
  }
  case 3:
    for (int i = 0; i < 4; i++) {
      char some[(3 << 20) + n % 2]; // want no fault
    }
    break;
  case 4:
    for (int i = 0; i < 4; i++)
      alloca(3 << 20); // want fault stack-overflow
  }
  return 0;
}
