#include <stdlib.h>

int __VERIFIER_nondet_int(void);
static int zeros[1];
static void *kept;

int two_ways(int n) {
  char *p = malloc(1);
  if (n == 1)
    return 1; // Potential leak of memory pointed to by 'p' => confirmed
  if (zeros[0] == 0)
    free(p);
  return 3; // Potential leak of memory pointed to by 'p' => refuted
}
static void *make(void) {
  void *p = malloc(1);
  if (!p) abort();
  return p; // leak of 'p' => undecided: may lose it elsewhere
}
static void *make_for_nobody(void) {
  void *p = malloc(1);
  return p; // leak of 'p' => confirmed
}
void through_a_wrapper(void) {
  void *p = make();
} // Memory leak: p => confirmed
void keeps(void) {
  void *p = malloc(1);
  if (zeros[0] == 0)
    kept = p;
} // Memory leak: p => refuted
void grows(void) {
  void *p = malloc(1);
  p = realloc(p, 2); // Common realloc mistake: 'p' nulled but not freed upon failure [memleakOnRealloc] => confirmed: an allocation fails
  free(p);
}
void then_aborts(void) {
  void *p = malloc(1);
  p = 0; // leak of 'p' => confirmed: does not end normally
}
void serves(void) {
  void *p = malloc(1);
  p = 0; // leak of 'p' => confirmed: does not end normally
}
int guarded_returns(int n) {
  char *p = n % 2 ? 0 : malloc(1);
  if (n == 3) return 1; // Memory leak: p => undecided: may lose it elsewhere
  if (n > 4 && abs(n) == 6) return 2; // Memory leak: p => confirmed
  return 3;
}

int main(void) {
  switch (__VERIFIER_nondet_int()) {
  case 0: return two_ways(1) + two_ways(__VERIFIER_nondet_int());
  case 1: through_a_wrapper(); break;
  case 6: make_for_nobody(); break;
  case 7: return guarded_returns(__VERIFIER_nondet_int());
  case 2: keeps(); break;
  case 3: grows(); break;
  case 4: then_aborts(); abort();
  case 5: serves(); for (;;) continue;
  }
  return 0;
}
