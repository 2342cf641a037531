/* A warning may stand where the object or the value is made. There is no main. */
#include <stdlib.h>

struct table { int *buckets; };

int *make_cell(void) {
  int *c = malloc(sizeof *c); // memory leak [CWE-401] => confirmed
  return c;
}
int drops_cell(void) { return make_cell() != 0; }

int *make_another(void) {
  return malloc(4); // memory leak [CWE-401] => undecided
}
int *above_allocation(void) {
  int *c = make_another(); // memory leak [CWE-401] => undecided
  return c;
}

/* Only table_free shows that the buckets are lost. */
void table_init(struct table *t) {
  t->buckets = calloc(4, sizeof(int)); // memory leak [CWE-401] => not refuted
}
void table_free(struct table *t) { t->buckets = 0; }

void frees_its_own(void) {
  char *a = malloc(1); // memory leak [CWE-401] => confirmed
  char *b = malloc(1); // memory leak [CWE-401] => not confirmed
  free(b);
}
void frees_all(void) {
  char *b = malloc(1); // memory leak [CWE-401] => refuted
  free(b);
}

static char *kept;
void keep(char *p) { kept = p; }
void overwrites(void) {
  kept = malloc(1); // memory leak [CWE-401] => undecided
  free(kept);
  kept = 0;
}
void owns_argument(char *p) {
  if (!p) return;
  return; // leak of 'p' [CWE-401] => undecided
}

int too_small(struct table *t) {
  if (!t) return 0;
  t->buckets = malloc(2); // possible null pointer, since the result of malloc is not checked [CWE-690] => undecided: a later use
  return t->buckets[0];
}
int declared(void) {
  int v[2] = {0, 0}; // buffer overflow [CWE-119] => undecided: a later use
  return v[2];
}

/* What a caller passes may be uninitialised, or dangle. */
int sign_of(int v) {
  if (v < 0) // use of uninitialized value [CWE-457] => not refuted
    return -1;
  int w = v;
  return w > 0; // use of uninitialized value 'w' [CWE-457] => not refuted
}
int doubled(int v) {
  int w = v;
  return w ^ 2; // use of uninitialized value 'w' [-Wanalyzer-use-of-uninitialized-value] => refuted
}
int passes_unset(void) {
  int n;
  return sign_of(n);
}
char *hands_on(char *p) {
  return p; // use after free [CWE-416] => not refuted
}
