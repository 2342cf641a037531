/* A warning is about one of its statement's pointers. There is no main. */
#include <stdlib.h>
#include <string.h>

struct box { int n; int *cell; char *name; };

void named(struct box *out, int c) {
  int v = 1, *p = c > 0 ? &v : 0;
  if (c == 2)
    out->n = *p; // dereference of NULL 'p' => refuted: any call of named
  if (c == 3)
    out->n = *p; // Access to field 'n' results in a dereference of a null pointer (loaded from variable 'out') => confirmed
  if (c == 4)
    out->n = p[0]; // Possible null pointer dereference: p => refuted
  if (c == 0)
    out->n = *p++; // Dereference of null pointer (loaded from variable 'p') => confirmed
}
int field(struct box *b, int *p) {
  if (!b || !b->cell) return 0;
  return *p ^ *b->cell; // Dereference of null pointer (loaded from field 'cell') => refuted
}
int field_named_as_variable(struct box *b) {
  int v = 0, *cell = &v;
  if (!b) return 0;
  return *cell ^ *b->cell; // Dereference of null pointer (loaded from field 'cell') => confirmed
}
int path(struct box *b) {
  return *b->cell; // dereference of NULL '*b.cell' => confirmed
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
  return first(p, v[0]); // Null pointer dereference: p => undecided: nothing here reads or writes through p
}
