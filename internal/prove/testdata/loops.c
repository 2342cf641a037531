/* Invariants of loops that need not hold in the first iteration, or that relate two variables. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int input(void);

int runs_once(int n) {
  int last;
  if (n < 1) return 0;
  for (int i = 0; i < n; i++) last = 1;
  return last; // never uninitialised assigned=last
}
int may_not_run(int n) {
  int last;
  for (int i = 0; i < n; i++) last = 1;
  return last; // maybe uninitialised assigned=last
}
int read_in_first_turn(void) {
  int last, sum = 0;
  while (input()) {
    sum += last; // maybe uninitialised assigned=last
    last = 1;
  }
  return sum;
}
int set_with_flag(void) {
  int best, found = 0, other;
  while (input()) {
    if (input()) best = 1, found = 1;
    if (input()) other = 1;
  }
  if (!found) return 0;
  input();
  if (best) return 1; // never uninitialised assigned=best
  return other; // maybe uninitialised assigned=other
}
int pointer_with_flag(void) {
  static int cell;
  int *p = 0, found = 0;
  while (input())
    if (input()) p = &cell, found = 1;
  if (found) return *p; // never null-dereference
  return *p; // maybe null-dereference
}
void cursor_and_count(void) {
  char buffer[8], *p = buffer;
  for (unsigned long left = 8; left; left--)
    *p++ = 0; // never out-of-bounds
  p = buffer;
  for (unsigned long left = 9; left; left--)
    *p++ = 0; // maybe out-of-bounds
}
int in_memory(void) {
  struct { int used; } s = {0};
  int slots[4] = {0};
  while (input())
    s.used = s.used > 0 ? s.used - 1 : 0;
  slots[s.used] = 1; // never out-of-bounds
  while (input()) s.used++;
  return slots[s.used]; // maybe out-of-bounds
}
/* ---- */
/* Initialised prefixes. */
#include <stdlib.h>
#include <string.h>
int input(void);
void unseen(void *);

int filled(unsigned k) {
  int a[8], n = 0;
  for (int i = 0; i < 6; i++) a[i] = i;
  int j = k & 7;
  if (j < 6) n = a[j]; // never uninitialised assigned
  if (j < 7) n = a[j]; // maybe uninitialised assigned
  return n;
}
int with_gaps(unsigned k) {
  int a[8], j = k & 7;
  for (int i = 0; i < 8; i += 2) a[i] = i;
  return a[j]; // maybe uninitialised assigned
}
int skips_some(unsigned k) {
  int a[8], j = k & 7;
  for (int i = 0; i < 8; i++) if (input()) a[i] = i;
  return a[j]; // maybe uninitialised assigned
}
int spoiled(unsigned k) {
  int a[4] = {0}, junk[4], j = k & 3, unset, n;
  n = a[j]; // never uninitialised assigned
  a[input() & 3] = unset;
  n = a[j]; // maybe uninitialised assigned
  memset(a, 0, sizeof a);
  n = a[j]; // never uninitialised assigned
  memcpy(a, junk, 4 + (input() & 4));
  n = a[j]; // maybe uninitialised assigned
  memset(a, 0, sizeof a);
  unseen(a);
  return a[j]; // maybe uninitialised assigned
}
int pushed(void) {
  char stack[16], *top = stack, n = 0;
  while (input()) {
    if (top > stack) n = top[-1]; // never uninitialised assigned
    if (top == stack + 16) break;
    n = *top; // maybe uninitialised assigned
    *top++ = 1;
  }
  return n;
}
int grown(void) {
  int *p = calloc(2, sizeof *p), j = input() & 1, n;
  if (!p) return 0;
  n = p[j]; // never uninitialised assigned
  if (!(p = realloc(p, 4 * sizeof *p))) return n;
  return p[j + 2]; // maybe uninitialised assigned
}
