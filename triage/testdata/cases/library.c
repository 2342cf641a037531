/* There is no main. */
#include <stdlib.h>

struct list { struct list *next; int value; };

int head(struct list *l) {
  return l->value; // Dereference of null pointer => conditional: head is called with the values shown
}
int sum(struct list *l) {
  int total = 0;
  for (; l; l = l->next)
    total ^= l->value; // Dereference of null pointer => refuted: any call of sum
  return total;
}
static int halve(int n, int by) {
  return n / by; // Division by zero => refuted: through which every call of halve comes
}
static int split(int n, int by) {
  return n / by; // Division by zero => conditional: outer is called
}
int outer(int n) { return halve(n, 2) + split(1, n - 4); }
int far(int *p) {
  return p ? p[100] : 0; // Array index out of bounds => undecided: the access through p is within bounds
}
int loses(int n) {
  char *p = malloc(1);
  if (n) return 1; // leak of 'p' => confirmed
  free(p);
  return 0;
}
int assigned(int on, struct list *l) {
  int x;
  if (on) x = sum(l) ^ l->value;
  return on ? x : 0; // 'x' may be used uninitialized [-Wmaybe-uninitialized] => refuted: any call of assigned
}
int shifted(short n, unsigned u) {
  int m = u < 0 ? n << 30 : n + 1; // Signed integer overflow => refuted
  return u ? n << 30 : n + 1; // Signed integer overflow => conditional
}
int quotient(int *a, int *b) {
  return a && b && *b ? *a / *b : 0; // Division by zero => refuted: by -1 is not ruled out
}
