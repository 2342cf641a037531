#include <error.h>
#include <setjmp.h>
#include <stdlib.h>

int input(void);

int counted(void) {
  int a[8], i;
  for (i = 0; i < 8; i++)
    a[i] = 0; // never out-of-bounds
  int n = a[i - 1]; // never out-of-bounds
  for (i = 0; i <= 8; i++)
    a[i] = 0; // maybe out-of-bounds
  return n;
}
int second_turn(void) {
  int a = 1, b = 1, c = 1;
  while (input()) {
    c = 8 / a; // maybe division
    a = b;
    b = 0;
  }
  return c;
}
int second_turn_in_memory(void) {
  int a[2] = {1, 1}, n = 0;
  while (input()) {
    n += 8 / a[0]; // maybe division
    a[0] = a[1];
    a[1] = 0;
  }
  return n;
}
int moving_pointer(void) {
  int a = 1, b = 1, *p = &a;
  while (input()) {
    *p = 0;
    p = &b;
  }
  return 8 / b; // maybe division
}
int untouched(int *p) {
  int d = 3;
  if (!p) return 0;
  while (input())
    *p++ = 8 / d; // never null-dereference
  return 8 / d; // never division
}
void freed_in_loop(void) {
  char *p = malloc(1);
  while (input())
    free(p); // maybe invalid-free
}
int older_object(void) {
  int *old = 0;
  while (input()) {
    int *p = malloc(4);
    if (old) return *old; // maybe use-after-free
    free(old = p);
  }
  return 0;
}
int wraps(void) {
  unsigned char c = 1;
  while (input())
    c++;
  return 8 / c; // maybe division
}
int entered_in_the_middle(int side) {
  int n = 0;
  if (side) goto middle;
  for (;;) {
    n += 8 / (side - 1); // maybe division
  middle:
    if (input()) return n;
  }
}
int given(int n) { return n; } // maybe uninitialised
int initialised_in_loop(void) {
  int x, y, on = input();
  if (on) x = 1;
  while (input()) {
    if (on) x++; // never uninitialised
    y = 1;
  }
  return y; // maybe uninitialised
}
int switched(int k) {
  int d = 0;
  switch (k) { case 1 ... 3: d = 1; break; case 5: d = 2; }
  if (k == 2 || k == 5) return 8 / d; // never division
  return 8 / d; // maybe division
}
static jmp_buf back;
int jumped(void) {
  volatile int d = 1;
  if (setjmp(back)) return 8 / d; // maybe division
  d = 0;
  longjmp(back, 1);
}
static int positive(int n) { return n > 0 ? n : 1; }
static void stop(void) { exit(1); }
int followed(int n) {
  int m = 8 / positive(n); // never division
  if (!n) stop();
  return m + 8 / n; // never division
}
int reported(int n, int status) {
  if (n == 0) error(1, 0, "zero");
  int m = 8 / n; // never division
  if (n == 1) error(status, 0, "one");
  return m + 8 / (n - 1); // maybe division
}
static int divisor;
static int sum(int n, ...) { return n; }
static int reset(int n, ...) { return divisor = n; }
int not_followed(void) {
  divisor = 2;
  int n = sum(0);
  n += 8 / divisor; // never division
  reset(0);
  return n + 8 / divisor; // maybe division
}
static int by_callers(int n) { return 8 / n; } // never division
static int by_one_bad_caller(int n) { return 8 / n; } // maybe division
int exported(int n) { return 8 / n; } // maybe division
static int taken(int n) { return 8 / n; } // maybe division
int (*hook)(int) = taken;
static int recursive(int n) { return 8 / n + recursive(n - 1); } // maybe division
static int again(int *n) { return 8 / (*n)--; } // maybe division
int caller(int n) {
  int two = 2;
  while (input()) again(&two);
  return by_callers(2) + by_callers(n | 1) + by_one_bad_caller(1) + by_one_bad_caller(n) + exported(1) + taken(1) + recursive(3);
}
int arithmetic(int a, short b, unsigned c) {
  int n = b + 1; // never signed-overflow
  n = a + 1; // maybe signed-overflow
  n = 1 << (c & 31); // never shift
  n = 1 << (c & 32); // maybe shift
  return b ? a / b : n; // maybe division
}
