#include <string.h>

__attribute__((nonnull)) static int first(int *p, unsigned long n) { return n; }

int inner(int *p) {
  char text[] = "a", *s = text;
  return first(p, strlen(s)); // @strlen Null pointer passed to 1st parameter expecting 'nonnull' [core.NonNullParamChecker] => refuted
}
int outer(int *p) {
  char text[] = "a", *s = text;
  return first(p, strlen(s)); // @first Null pointer passed to 1st parameter expecting 'nonnull' [core.NonNullParamChecker] => not refuted
}
int inner_faults(char *s) {
  int n;
  return first(&n, strlen(s)); // @strlen Null pointer passed to 1st parameter expecting 'nonnull' [core.NonNullParamChecker] => not refuted
}
