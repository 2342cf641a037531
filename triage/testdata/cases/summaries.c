/* Refutations that rest on other functions, and the readings that narrow them. There is no main. */
#include <stdlib.h>
#include <string.h>

int input(void);
void use(const char *, int), show(const int *);
static int step = 1;

static void die(const char *format, ...) { exit(1); }
static void always(int *out, int n) { if (n) always(out, n - 1); else *out = 1; }
static void sometimes(int *out, int n) { if (n > 1) sometimes(out, n - 1); else if (n) *out = 1; }
static void fetch(const char *from, void *to, size_t size) { memcpy(to, from, size); }

void set_step(int n) { if (n > 0) step = n; }

int share(int n, int d) {
  if (!d)
    die("zero");
  n /= d + 0u; // Division by zero [core.DivideZero] => refuted: since die never returns
  return n / step; // Division by zero [core.DivideZero] => refuted: since step is at least 1
}
void arguments(const char *name, int n) {
  int set, unset;
  always(&set, n & 1), sometimes(&unset, n & 1);
  use(name, set); // 2nd function call argument is an uninitialized value [core.CallAndMessage] => refuted: always writes *out
  use(name, unset); // 2nd function call argument is an uninitialized value [core.CallAndMessage] => not refuted
}
void pointee(void) {
  int unset;
  show(&unset); // 1st function call argument is a pointer to uninitialized value [core.CallAndMessage] => not refuted
}
void one_variable(const char *from) {
  int x, y;
  fetch(from, &x, sizeof x); // The address of local variable 'x' might be accessed at non-zero index. [objectIndex] => refuted
  fetch(from, &y, sizeof y + 1); // The address of local variable 'y' might be accessed at non-zero index. [objectIndex] => not refuted
}
int versioned(void) {
  int a[4] = {0}, *top = a + (input() & 3);
  return *top + 1; // use of uninitialized value '*top_12' [-Wanalyzer-use-of-uninitialized-value] => refuted
}
