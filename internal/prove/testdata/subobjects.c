/* An index may leave a member array or a row, and stay within the object. */
#include <stdlib.h>
#include <string.h>

struct named { char name[8]; int id; } s, many[2];
struct flexible { int count; char text[]; };
int grid[2][3], flat[4];
static char *initial = s.name, *const fixed = s.name;
#define NAME s.name

static void put(char *to, int i) { to[i] = 1; }

void members(unsigned i, int c) {
  NAME[9] = 1; // never out-of-bounds // maybe out-of-bounds subobjects
  NAME[i & 7] = 1; // never out-of-bounds subobjects
  (s.name)[i % 9] = 1; // never out-of-bounds // maybe out-of-bounds subobjects
  *(s.name + 8) = 1; // maybe out-of-bounds subobjects
  many[1].name[-1] = 1; // never out-of-bounds // maybe out-of-bounds subobjects
  memset(s.name, 0, 8); // never out-of-bounds subobjects
  memset(s.name, 0, 12); // maybe out-of-bounds subobjects
  memset(&s, 0, 12); // never out-of-bounds subobjects
  put(s.name, 7); // never out-of-bounds subobjects below
  put(s.name, 8); // never out-of-bounds below // maybe out-of-bounds subobjects below
  initial[9] = 1; // maybe out-of-bounds subobjects
  fixed[9] = 1; // never out-of-bounds // maybe out-of-bounds subobjects
  char *text = s.name, *middle = &s.name[4], *either = c ? text : (char *)&s;
  text[8] = 1; // maybe out-of-bounds subobjects
  middle[-4] = middle[3]; // never out-of-bounds subobjects
  middle[4] = 1; // maybe out-of-bounds subobjects
  either[c ? 7 : 11] = 1; // never out-of-bounds subobjects
  either[11] = 1; // maybe out-of-bounds subobjects
}
void rows(unsigned i) {
  grid[i & 1][i % 3] = 1; // never out-of-bounds subobjects
  grid[0][i & 3] = 1; // never out-of-bounds // maybe out-of-bounds subobjects
  int *row = grid[0];
  for (int k = 0; k < 3; k++)
    row[k] = 1; // never out-of-bounds subobjects
  for (int k = 0; k < 6; k++)
    row[k] = 1; // never out-of-bounds // maybe out-of-bounds subobjects
}
void open_ended(void) {
  struct flexible *f = malloc(sizeof *f + 4);
  if (!f) return;
  f->text[3] = 1; // never out-of-bounds subobjects
  f->text[4] = 1; // maybe out-of-bounds subobjects
}
void addresses(unsigned i, int *unknown, void **out) {
  void *p = &flat[4]; // never out-of-bounds addresses
  p = &flat[5]; // never out-of-bounds // maybe out-of-bounds addresses
  *out = p;
  p = flat + i % 5; // never out-of-bounds addresses
  p = flat + i % 6; // maybe out-of-bounds addresses
  p = &s.name[i % 9]; // never out-of-bounds subobjects addresses
  p = &s.name[9]; // maybe out-of-bounds subobjects addresses
  p = unknown + 1; // maybe out-of-bounds addresses
  *out = p;
}
void variable_rows(int n) {
  if (n < 2 || n > 9) return;
  int m[3][n];
  m[0][2] = 1; // maybe out-of-bounds subobjects
}
