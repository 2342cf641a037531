/* A warning about a value is true of one that was copied. One about a variable is not. Variable
   arguments keep a proof from following a call. There is no main. */
#include <string.h>
#include <unistd.h>

static int kept, level;
static void copy(int *out, int *in, ...) { *out = *in; }
static int get(int *in, ...) { return *in; }
static void put(int *out, int n, ...) { *out = n; }
static void put_next(int *out, int n, ...) { *out = n + 1; }
static void from_own(int *out, ...) { int t[2]; t[0] = 1; *out = t[1]; }
static int next(int n, ...) { return n + 1; }
void keep(void) { int t[1]; kept = t[0]; }
void set_level(int n) { level = n; }

int copied(void) {
  int x, v; copy(&v, &x);
  if (v) // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => not refuted
    return 1;
  return 0;
}
int copied_over(void) {
  int x, v = 0; copy(&v, &x);
  if (v) // Branch condition evaluates to a garbage value [core.uninitialized.Branch] => not refuted
    return 1;
  return 0;
}
int returned(void) {
  int x, v = get(&x);
  if (v) // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => not refuted
    return 1;
  return 0;
}
int passed(void) {
  int x, v; put(&v, x);
  if (v) // Branch condition evaluates to a garbage value [core.uninitialized.Branch] => not refuted
    return 1;
  return 0;
}
int made_below(void) {
  int v; from_own(&v);
  if (v) // Branch condition evaluates to a garbage value [core.uninitialized.Branch] => not refuted
    return 1;
  return 0;
}
int failed_read(int fd) {
  char b[4]; read(fd, b, 4); int v = b[0];
  if (v) // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => not refuted
    return 1;
  return 0;
}
int short_copy(void) {
  char b[8]; strncpy(b, "a", 2); int v = b[5];
  if (v) // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => not refuted
    return 1;
  return 0;
}
int from_caller(int *p) {
  int v = *p;
  if (v) // Branch condition evaluates to a garbage value [core.uninitialized.Branch] => not refuted
    return 1;
  return 0;
}
int from_static(void) {
  int v = kept;
  if (v) // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => not refuted
    return 1;
  return 0;
}
int variable(int *p) {
  int v = *p;
  if (v) // 'v' may be used uninitialized [-Wmaybe-uninitialized] => refuted
    return 1;
  return 0;
}
int computed(int n) {
  int v; put_next(&v, n);
  if (v) // Branch condition evaluates to a garbage value [core.uninitialized.Branch] => refuted
    return 1;
  return 0;
}
int result(int n) {
  int v = next(n);
  if (v) // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => refuted
    return 1;
  return 0;
}
int from_clean_static(void) {
  int v = level;
  if (v) // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => refuted
    return 1;
  return 0;
}
static int from_parameter(int n) {
  int v = n;
  if (v) // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => not refuted
    return 1;
  return 0;
}
int hands_on(void) { int x; return from_parameter(x); }
