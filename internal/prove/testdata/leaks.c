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
void middle_freed(void) {
  char *p = malloc(8); // maybe leak
  if (p) free(p + 1);
}
struct large { char *p; long a, b, c; };
void in_a_parameter(struct large s) {
  s.p = malloc(1); // maybe leak
}
struct large in_the_result(void) {
  struct large s = {malloc(1)}; // never leak
  return s;
}
struct box *unseen_box(void);
void in_a_lost_holder(void) {
  unseen_box()->p = malloc(1); // maybe leak
}
struct box *in_a_returned_holder(void) {
  struct box *b = unseen_box();
  b->p = malloc(1); // never leak
  return b;
}
static struct box *head;
void link_holder(struct box *b) { head = b; }
void in_a_kept_holder(void) {
  head->p = malloc(1); // never leak
}
void in_an_unlinked_holder(struct box *next) {
  head->p = malloc(1); // maybe leak
  head = next;
}
void held_at_exit(void) {
  char *p = malloc(1); // never leak allocation
  exit(p != 0);
}
void dropped_before_exit(void) {
  malloc(1); // maybe leak
  exit(0);
}
/* ---- */
/* A leak that is reported at its allocation may be any later code's. */
#include <stdlib.h>

struct box { char *p; };
int input(void);

char *exported(void) { return malloc(1); } // never leak // maybe leak allocation
void stored(struct box *b) { b->p = malloc(1); } // never leak // maybe leak allocation
static char *new_freed(void) { return malloc(1); } // never leak allocation
static char *new_dropped(void) { return malloc(1); } // maybe leak allocation
static void fill(struct box *b) { b->p = malloc(1); } // never leak allocation
static char *new_passed_up(void) { return new_freed(); }

void frees(void) {
  struct box b;
  char *lost = malloc(1); // maybe leak allocation
  char *p = new_passed_up(); // never leak allocation
  fill(&b);
  for (int i = 0; i < 3; i++) {}
  free(b.p);
  free(p);
  free(new_freed());
  free(new_dropped());
}
void drops(int c) {
  char *p = new_dropped(); // maybe leak allocation
  if (c) free(p);
}
static void loses(int n, ...) { malloc(n); }
void loses_below(void) {
  free(malloc(1)), loses(1); // never leak // maybe leak below
}
/* ---- */
/* A long jump discards the frames that hold an object. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

jmp_buf back;
static void fail_if(int c, ...) { if (c) longjmp(back, 1); }

void jumps(int c) {
  char *p = malloc(1); // maybe leak
  if (c) longjmp(back, 1);
  free(p);
}
void callee_jumps(int c) {
  char *p = malloc(1); // maybe leak
  fail_if(c);
  free(p);
}
void frees_first(int c) {
  char *p = malloc(1); // never leak
  printf("%d", c);
  free(p);
  fail_if(c);
}
/* ---- */
/* A table that may be old or new. */
#include <stdlib.h>
static char **table, **dropped;
void kept(int i) {
  if (!table && !(table = calloc(i + 1, sizeof *table))) return;
  free(table[0]);
  table[i] = malloc(1); // never leak
}
void lost(int i) {
  if (!dropped && !(dropped = calloc(i + 1, sizeof *dropped))) return;
  dropped[i] = malloc(1); // maybe leak
  free(dropped);
}
void stored_too_late(int c) {
  char **holder = malloc(sizeof *holder);
  if (!holder) return;
  table = holder;
  if (c) free(holder);
  *holder = malloc(1); // maybe leak
}
