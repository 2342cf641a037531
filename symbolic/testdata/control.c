#include "harness.h"
#include <setjmp.h>
#include <stdarg.h>

static jmp_buf back;
static int exiting;

static void last(void) {
  if (exiting == 3)
    sink = 1; // want reachable
  if (exiting == 4)
    sink = 1; // want unreachable
}

static void jump(int value) { longjmp(back, value); }

static int pick(int which, ...) {
  va_list list;
  va_start(list, which);
  int *p = va_arg(list, int *);
  if (which)
    p = va_arg(list, int *);
  va_end(list);
  return *p;
}

int main(void) {
  atexit(last);
  int a = 1, b = 2;
  if (pick(any_byte(), &a, &b) > 2)
    sink = 1; // want unreachable
  switch (setjmp(back)) {
  case 0:
    jump(any_byte() & 3);
    sink = 1; // want unreachable
  case 3:
    exiting = 3;
    exit(0);
  case 4:
    exiting = 4; // want unreachable
  }
}
