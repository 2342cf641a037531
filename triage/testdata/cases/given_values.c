/* What unseen code gives is initialised, in a program that stores nothing that is not. */
void unseen(void);
static void advance(const char **rest, const char *at, ...) { *rest = at + 1; }

int from_argument(const int *p, const char *at) {
  const char *rest;
  int v = *p;
  unseen();
  advance(&rest, at);
  if (v) // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => refuted
    return 1;
  return rest != 0; // The left operand of '!=' is a garbage value [core.UndefinedBinaryOperatorResult] => refuted
}
int from_own(const int *p) {
  int v = *p;
  return v != 0; // use of uninitialized value 'v' [-Wanalyzer-use-of-uninitialized-value] => not refuted
}
int hands_on(void) { int x; return from_own(&x); }
