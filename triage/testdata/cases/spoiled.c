// A warning that speaks of no use may stand where a pointer is made bad.
#include <stdlib.h>

struct holder { int *p; long n; } shared;

void clear(void) {
  struct holder *h = &shared;
  h->n = 0; // NULL pointer [CWE-476] => refuted
  h->p = NULL; // null pointer dereference [CWE-476] => refuted
  h->p = NULL; // NULL pointer [CWE-476] => not refuted
}

static void release(char *p) { free(p); }

int freed(int how) {
  char *p = malloc(1);
  if (!p) return 0;
  *p = 1; // dangling pointer => refuted
  if (how)
    free(p); // dangling pointer => not refuted
  else
    release(p); // dangling pointer [CWE-825] => not refuted
  return *p;
}

int kept(void) {
  int *p, **where = &p;
  {
    int x = 1;
    *where = &x; // dangling pointer => not refuted
  }
  return *p;
}

int advanced(void) {
  char a[4], *p = a;
  a[0] = 1, p += 9; // out-of-bounds pointer [CWE-119] => not refuted
  return *p;
}
