/* A warning may stand at a call above its fault. There is no main. */
#include <stdlib.h>
#include <string.h>

struct cell { int *in; };
static int one = 1, table[4];

static int peek(struct cell *c) { return *c->in; }
static int twice_removed(struct cell *c) { return peek(c); }
int null_below(int *unrelated) {
  struct cell empty = {0}, full = {&one};
  if (!unrelated) return 0;
  if (*unrelated == 1)
    *unrelated = twice_removed(&empty); // null pointer dereference [CWE-476] => not refuted
  if (*unrelated == 2)
    *unrelated = twice_removed(&full); // null pointer dereference [CWE-476] => refuted
  if (*unrelated == 3)
    *unrelated = twice_removed(&empty); // Dereference of null pointer (loaded from variable 'unrelated') [core.NullDereference] => refuted
  return 0;
}

static void put(int i) { table[i] = 1; }
void bounds_below(void) {
  put(3); // out-of-bounds access [CWE-119] => refuted
  put(4); // out-of-bounds access [CWE-119] => confirmed
}

static int ratio(int by) { return 8 / by; }
int division_below(int n) {
  return ratio(0) / (n & 1 ? 1 : 2); // division by zero [CWE-369] => undecided: code that this statement may call
}
int division_below_another_call(void) {
  int a = ratio(1); // division by zero [CWE-369] => not confirmed
  return a + ratio(0);
}

static void drop(char *p) { free(p); }
void free_below(void) {
  char *p = malloc(1);
  free(p);
  drop(p); // double free [CWE-415] => confirmed
}

static int compare(const void *a, const void *b) { return table[4 + *(const int *)a * *(const int *)b]; }
void fault_in_callback(void) {
  int v[2] = {0, 0};
  qsort(v, 2, sizeof *v, compare); // out-of-bounds access [CWE-119] => not refuted
}

void unseen(int *);
int fault_in_unseen_code(void) {
  int v[2] = {0, 0};
  unseen(v); // out-of-bounds access [CWE-119] => undecided
  return v[0];
}

static size_t measure(const char *s) { return strlen(s); }
size_t unset_in_library(void) {
  char b[2];
  b[1] = 0;
  return measure(b); // use of uninitialized value [CWE-457] => not refuted
}
