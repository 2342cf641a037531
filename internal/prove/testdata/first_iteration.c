#include <stdlib.h>
struct list { char *bytes; int length; };

// The store may change from->length, but not before the first test of it.
void copy(struct list *from) {
  struct list to;
  if (from->length > 0) to.bytes = from->bytes;
  for (int i = 0; i < from->length; i++)
    to.bytes[i] = 0; // never uninitialised assigned values
}
void late(struct list *from) {
  struct list to;
  if (from->length > 1) to.bytes = from->bytes;
  for (int i = 0; i < from->length; i++)
    to.bytes[i] = 0; // maybe uninitialised assigned values
}
int shrinks(struct list *from) {
  int n = 0;
  if (from->length < 2) return 0;
  for (int i = 0; i < 4; i++) {
    n += 8 / from->length; // maybe division
    from->bytes[i] = 0;
  }
  return n;
}
/* ---- */
#include <stdlib.h>
struct pair { int first, second; };
int fresh(int n) {
  struct pair *p = malloc(sizeof *p);
  p->first = 0;
  if (n > 0) p->second = 1;
  if (n > 1)
    return p->second; // never uninitialised assigned values
  return p->second; // maybe uninitialised assigned values
}
