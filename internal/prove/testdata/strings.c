/* The library keeps to the sizes that it is told, and to terminators. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void sizes(int fd, unsigned n) {
  char b[8];
  read(fd, b, sizeof b); // never out-of-bounds
  if (n <= 8) read(fd, b, n); // never out-of-bounds
  snprintf(b, sizeof b, "%d", fd); // never out-of-bounds
  snprintf(b, sizeof b, "%*d", fd); // maybe out-of-bounds
  snprintf(b, sizeof b, "%s", b + fd); // maybe out-of-bounds
  if (n <= 8) read(fd, b + 1, n); // maybe out-of-bounds
}
void literals(int c) {
  char b[4];
  strcpy(b, "abc"); // never out-of-bounds
  strcpy(b, c ? "a" : "bc"); // never out-of-bounds
  strcpy(b, c ? "a" : "bcde"); // maybe out-of-bounds
}
int terminated(int fd, int c) {
  char b[8], small[4], large[8];
  read(fd, b, 8);
  if (c == 1) return strlen(b); // maybe out-of-bounds
  b[7] = 0;
  if (c == 2) return large[strlen(b)] = 0; // never out-of-bounds
  if (c == 3) strcpy(large, b); // never out-of-bounds
  if (c == 4) strcpy(small, b); // maybe out-of-bounds
  b[c & 7] = 1;
  return strlen(b); // maybe out-of-bounds
}
void measured(const char *s) {
  char b[8], copy[4];
  memcpy(b, s, 8);
  if (strlen(b) < 4)
    strcpy(copy, b); // never out-of-bounds
  if (strlen(b) <= 4)
    strcpy(copy, b); // maybe out-of-bounds
}
int repeated(char *s, char *t) {
  if (getenv("HOME")) *t = *getenv("HOME"); // maybe null-dereference
  if (!s || !t) return 0;
  if (getenv("HOME")) *t = *getenv("HOME"); // never null-dereference
  if (strchr(s, ':')) *strchr(s, ':') = 0; // never null-dereference
  if (strchr(s, ':')) *t = 0, *strchr(s, ':') = 0; // maybe null-dereference
  if (getenv("HOME")) unsetenv("HOME"), *t = *getenv("HOME"); // maybe null-dereference
  return 0;
}
int counted(int fd) {
  char b[8];
  ssize_t n = read(fd, b, sizeof b);
  if (n < 2) return 0;
  if (b[1]) return 1; // never uninitialised assigned values
  return b[2]; // maybe uninitialised assigned values
}
struct grid { int row[4], after; };
int indexes(struct grid *g, unsigned i) {
  int n = g->row[i % 4]; // never array-index
  return n + g->row[i % 5]; // maybe array-index
}
int shifts(int n) {
  if (n < 0 || n > 9) return n << 2; // maybe signed-overflow
  return n << 2; // never signed-overflow
}
int used_in_loop(int n) {
  int *p = malloc(64);
  for (int i = 0; i < 4; i++) p[i] = 0;
  return p[1]; // never null-dereference
}
int perhaps_used_in_loop(int n) {
  int *p = malloc(64);
  for (int i = 0; i < n; i++) p[i & 3] = 0;
  return p[1]; // maybe null-dereference
}
/* A callee's result tells whether it has written. */
static int take(int *out, int n, ...) { if (n > 9) { *out = n; return 1; } return 0; }
static void skip(int *out, int n, ...) { while (!take(out, n)) n++; }
static void skip_some(int *out, int n, ...) { while (take(out, n)) n--; }
int skipped(int n) { int v; skip(&v, n);
  return v; } // never uninitialised assigned values
int not_skipped(int n) { int v; skip_some(&v, n);
  return v; } // maybe uninitialised assigned values
/* ---- */
#include <stdlib.h>
extern char **environ;
int main(void) {
  static char *none[] = {0};
  if (!getenv("HOME")) return 0;
  environ = none;
  return *getenv("HOME"); // maybe null-dereference
}
