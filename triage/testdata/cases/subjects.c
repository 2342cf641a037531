/* A warning is about one of its statement's values. There is no main. */
#include <stdlib.h>
#include <string.h>

struct box { int n; int *cell; char *name; };

void named(struct box *out, int c) {
  int v = 1, *p = c > 0 ? &v : 0;
  if (c == 2)
    out->n = *p; // dereference of NULL 'p' => refuted: any call of named
  if (c == 3)
    out->n = *p; // Access to field 'n' results in a dereference of a null pointer (loaded from variable 'out') => conditional
  if (c == 4)
    out->n = p[0]; // Possible null pointer dereference: p => refuted
  if (c == 0)
    out->n = *p++; // Dereference of null pointer (loaded from variable 'p') => conditional
}
int field(struct box *b, int *p) {
  if (!b || !b->cell) return 0;
  return *p ^ *b->cell; // Dereference of null pointer (loaded from field 'cell') => refuted
}
int field_named_as_variable(struct box *b) {
  int v = 0, *cell = &v;
  if (!b) return 0;
  return *cell ^ *b->cell; // Dereference of null pointer (loaded from field 'cell') => conditional
}
int path(struct box *b) {
  return *b->cell; // dereference of NULL '*b.cell' => conditional
}
static int spare;
int only_another(int *p) {
  struct box b = {0, &spare, 0};
  return *p ^ *b.cell; // dereference of NULL 'b.cell' => undecided
}
int copy_of_named(void) {
  int *p = 0, *q = p;
  return p ? *p : *q; // dereference of NULL 'p' => undecided: not the one that the warning names
}
void passed(struct box *b) {
  char *p = malloc(9);
  if (!p) return;
  strncpy(p, b->name, 8); // use of possibly-NULL 'p' where non-null expected => refuted
  free(p);
}
static int first(int *p, int n) { return *p ^ n; }
int handed_on(void) {
  int *p = 0, v[1] = {0};
  return first(p, v[0]); // Null pointer dereference: p => undecided: code that this statement may call
}
int unset(int c) {
  int x, y, t[2] = {0};
  for (int i = 0; i < 2; i++)
    if (i == t[0] + 1) x = 1;
  if (c > 3) y = 2;
  if (c == 0)
    return x * 2 + y * 3; // use of uninitialized value 'x' => refuted
  if (c == 1)
    return x + y; // use of uninitialized value 'x' => undecided: not the one that the warning names
  if (c == 2)
    return x + y; // use of uninitialized value 'y' => conditional
  return 0;
}
int both_unset(void) {
  int x, y;
  return y * 3 + x * 2; // use of uninitialized value 'x' => confirmed
}
void freed(int c) {
  int *p = malloc(4), *q = calloc(1, 4), *same = q;
  if (!p || !q) abort();
  free(q);
  if (c == 0)
    *p = *q; // use after 'free' of 'p' => refuted: any call of freed
  if (c == 1)
    *p = *q; // use after 'free' of 'q' => confirmed
  if (c == 2)
    *p = c ? *same : *q; // use after 'free' of 'q' => undecided
}
static int takes(struct box b, int n) { return n; }
int field_named_as_argument(int c) {
  struct box b;
  int n = c ? 1 : 2;
  return takes(b, n); // Passed-by-value struct argument contains uninitialized data (e.g., field: 'n') [core.CallAndMessage] => not refuted
}
