/* An array of characters in a struct that has a pointer too. */
#include <string.h>

struct named { char name[8]; int *cell; };

int cleared(struct named *n) {
  char *first = (char *)n;
  *first = 1;
  memset(n->name, 0, 4);
  return 8 / *first; // maybe division
}

int through_a_copy(struct named *n) {
  char *first = (char *)n, *text = n->name;
  *first = 1;
  *text = 0;
  return 8 / *first; // maybe division
}

int in_bounds(int i) {
  struct named n;
  char *text = n.name;
  if (i >= 0 && i < 8)
    text[i] = 0; // never out-of-bounds
  if (i < 0 && i >= -8)
    text[i] = 0; // maybe out-of-bounds
  return 0;
}
