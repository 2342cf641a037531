/* A leak confirms only a warning about that object. There is no main. */
#include <stdlib.h>

static void *make(void) { return malloc(1); }
static void make_into(char **out) { *out = malloc(1); }

int one_wrapper(int n) {
  char *a = make(), *b = make();
  free(b);
  if (n)
    return 1; // leak of 'a' [-Wanalyzer-malloc-leak] => confirmed
  return 0; // leak of 'b' [-Wanalyzer-malloc-leak] => not confirmed
}
int members(int n) {
  struct { char *a, *b; } s;
  s.a = malloc(1);
  s.b = malloc(1);
  free(s.b);
  if (n)
    return 1; // leak of 's.a' [-Wanalyzer-malloc-leak] => confirmed
  return 0; // Memory leak: s.b [memleak] => not confirmed
}
void dropped(void) {
  char *a = malloc(1);
  malloc(1); // Return value of allocation function 'malloc' is not stored. [leakReturnValNotUsed] => confirmed
  free(a);
}
int copies(int n) {
  char *a, *c = malloc(1), *b = c;
  make_into(&a);
  free(b);
  if (n)
    return 1; // Memory leak: a [memleak] => confirmed
  return 0; // Memory leak: b [memleak] => not confirmed
}
