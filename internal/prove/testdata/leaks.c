#include <stdlib.h>
#include <string.h>

struct box { char *p; };
int input(void);
void take(void *);

void correlated(int c) {
  char *p = c ? malloc(1) : 0;
  if (c) free(p);
  input(); // never leak
}
int early(int c) {
  char *p = malloc(1);
  if (c) return 1; // maybe leak
  free(p);
  return 0; // never leak
}
char *returned(const char *s) {
  char *p = strdup(s);
  return p; // never leak
}
void stored(struct box *b) {
  b->p = malloc(1); // never leak
}
void overwritten(struct box *b) {
  b->p = malloc(1); // maybe leak
  b->p = 0;
}
void holder_freed(struct box *b) {
  b->p = malloc(1); // maybe leak
  free(b);
}
void in_a_local(void) {
  struct box b[1];
  b->p = malloc(1); // maybe leak
}
void each_turn(void) {
  char *p = 0;
  while (input())
    p = malloc(1); // maybe leak
  free(p);
}
void freed_each_turn(void) {
  while (input())
    free(malloc(1)); // never leak
}
void grown(void) {
  char *p = malloc(1);
  p = realloc(p, 2); // maybe leak
  free(p);
}
void handed_over(void) {
  take(malloc(1)); // maybe leak
}
