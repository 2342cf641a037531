// A variable that only a long jump leads to a use of is still live.
#include <setjmp.h>
unsigned char __VERIFIER_nondet_uchar(void);
jmp_buf back;

int main(void) {
  volatile int mark = 0;
  int c = __VERIFIER_nondet_uchar();
  if (setjmp(back)) {
    if (mark == 2)
      return 1; // want reachable
    if (mark == 1 && c == 3)
      return 2; // want unreachable
    return 0;
  }
  if (c == 1 || c == 2)
    mark = 1;
  else if (c == 3)
    mark = 2;
  longjmp(back, 1);
}
