/* A library, whose callers may pass functions that are not here. */
#include <stdlib.h>

static int divisor;

void reset(void) { divisor = 0; }

/* Its variable arguments keep a proof from following it. */
static void apply(void (*visit)(void *), void *item, ...) { visit(item); }

int freed_by_callback(void (*visit)(void *)) {
  int *p = malloc(sizeof *p);
  if (!p) return 0;
  *p = 1; // never use-after-free
  apply(visit, p);
  return *p; // maybe use-after-free
}

int reset_by_callback(void (*visit)(void *)) {
  divisor = 1;
  apply(visit, NULL);
  return 1 / divisor; // maybe division
}

int reset_by_comparison(int *items, int (*compare)(const void *, const void *)) {
  divisor = 1;
  qsort(items, 2, sizeof *items, compare);
  return 1 / divisor; // maybe division
}
