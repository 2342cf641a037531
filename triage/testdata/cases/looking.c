/* What must not be refuted for want of looking. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int __VERIFIER_nondet_int(void);
struct pair { int first[2], second; };
static int zeros[2], *nothing[1];

void takes(int *p) __attribute__((nonnull));
void takes(int *p) { (void)p; }
int uses(int *p) { return *p; }

int never_called(int n) {
  return 1 / n; // Division by zero => undecided: main never calls never_called
}
int long_statement(int n) {
  return n + // Division by zero => confirmed
         1 / (n - 5);
}
int elsewhere(void) {
  return uses(nothing[0]); // Division by zero => undecided: nothing in this statement is checked
}
void passes_null(void) {
  takes(nothing[0]); // Null pointer passed to 1st parameter expecting 'nonnull' => undecided: a null pointer may be passed
}
void copies_nothing(char *to) {
  memcpy(to, nothing[0], zeros[0]); // Null pointer passed to 2nd parameter expecting 'nonnull' => confirmed: only UBSan reports it
  memcpy(to, nothing[0], zeros[0]); // Null pointer passed to 1st parameter expecting 'nonnull' => refuted
}
void passes_freed(void) {
  int *p = malloc(4);
  free(p);
  takes(p); // Use of memory after it is freed => undecided: a dangling pointer
}
int copies_garbage(void) {
  int a[2], b[2];
  a[0] = 1;
  b[0] = a[1]; // Assigned value is garbage or undefined => undecided: may be copied
  b[1] = a[zeros[0]]; // Assigned value is garbage or undefined => refuted
  return b[1];
}
int inner_array(void) {
  struct pair p = {{1, 2}, 3};
  return p.first[2]; // Array 'p.first[2]' accessed at index 2, which is out of bounds. => confirmed
}
int floating(int n) {
  return 1.0 / zeros[0] > 2 / (n | 1); // Division by zero => undecided: floating-point
}
int other_kind(void) {
  return *(nothing[0] + zeros[0]); // Array index out of bounds => undecided: another kind, null-dereference
}
void on_failure(void) {
  char *p = malloc(1), *q = malloc(1);
  if (!q) free(p);
  free(p); // Attempt to free released memory => confirmed: an allocation fails
  free(q);
}
int hidden(int n) {
  int *p = calloc(1, 4);
  if (n == 1) free(p);
  n = p ? *p : 0;
  free(p); // Memory pointed to by 'p' is freed twice. => undecided: may hide one here
  return n;
}
int behind(void) {
  return 1 / zeros[0]; // Division by zero => undecided: each has a fault first
}
int environment(void) {
  return getenv("DEBUG") ? 1 / zeros[0] : 0; // Division by zero => undecided: environment
}
int file(void) {
  FILE *f = fopen("/etc/settings", "r");
  int n = f ? 1 / zeros[0] : 0; // Division by zero => undecided: the files as declared
  return n; // leak of 'f' => undecided: only for
}
int input(void) {
  return getchar() == 'x' ? 1 / zeros[0] : 0; // Division by zero => confirmed
}

int main(int argc, char **argv) {
  char text[2];
  int n = __VERIFIER_nondet_int(); // Value stored to 'n' is never read => no-claim
  // Dereference of null pointer => undecided: no code on this line
  switch (__VERIFIER_nondet_int()) {
  case 0: return long_statement(n);
  case 1: return elsewhere();
  case 2: passes_null(); break;
  case 3: copies_nothing(text); break;
  case 4: passes_freed(); break;
  case 5: return copies_garbage();
  case 6: return inner_array();
  case 7: return floating(n);
  case 8: return other_kind();
  case 9: on_failure(); break;
  case 10: return hidden(n);
  case 11: return *nothing[0] ? behind() : 0;
  case 12: return environment();
  case 13: return file();
  case 14: return input();
  }
  return 0;
}
