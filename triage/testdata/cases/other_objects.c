// An analyser's name, or its word for the fault, may be a step away from what is wrong.
#include <stdlib.h>
#include <string.h>

struct trio { int a, b, c; };
struct gap { long bytes; };
void sink(const void *);
int total;

// gcc names the pointer, where a call reads what that points to.
void pointee(void) {
  char *p = malloc(8), text[4], *q = text;
  if (!p) return;
  sink(p); // 'p' may be used uninitialized [-Wmaybe-uninitialized] => not refuted
  total = (int)strlen(q); // 'q' is used uninitialized [-Wuninitialized] => not refuted
  free(p); // 'p' may be used uninitialized [-Wmaybe-uninitialized] => refuted
}

void pointer_itself(void) {
  char *p = malloc(8);
  sink(p); // variable 'p' is uninitialized when used here [-Wuninitialized] => refuted
  free(p);
}

int ended(void) {
  int *p;
  { int x = 1; p = &x; } // @x 'x' is used uninitialized [-Wuninitialized] => not refuted
  return *p; // use of uninitialized value '*p' [CWE-457] [-Wanalyzer-use-of-uninitialized-value] => not refuted
}

int outside(void) {
  int a[2], i = 2;
  a[1] = a[i] = 1;
  total = a[1] + 1; // The left operand of '+' is a garbage value [core.UndefinedBinaryOperatorResult] => refuted
  return a[i] + 1; // The left operand of '+' is a garbage value [core.UndefinedBinaryOperatorResult] => not refuted
}

long moved(char *p) {
  struct gap gap, *g = &gap;
  char *q = realloc(p, 99);
  if (!q) return 0;
  g->bytes = q - p; // pointer 'p' may be used after 'realloc' [-Wuse-after-free] => not refuted
  free(q);
  return gap.bytes;
}

int past_member(void) {
  struct trio t = {0};
  int *p = &t.a;
  memset(&t, 0, 8); // 'memset' writing 8 bytes into a region of size 4 overflows the destination [-Wstringop-overflow=] => refuted
  memset(&t.a, 0, 8); // 'memset' writing 8 bytes into a region of size 4 overflows the destination [-Wstringop-overflow=] => not refuted
  return p[1]; // The address of local variable 't.a' is accessed at non-zero index. [objectIndex] => not refuted
}
