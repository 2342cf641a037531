/* Calls of the C library that are not followed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int width;

void set_width(int n) { width = n; }

int after_printing(const char *s) {
  width = 4;
  printf("%s %d\n", s, atoi(s));
  return 8 / width; // never division
}

void printed(void) {
  char *p = calloc(8, 1);
  if (!p) return;
  snprintf(p, 8, "%d", width);
  puts(p); // never use-after-free
  free(p); // never invalid-free
}

int scanned(const char *s) {
  int n = 1;
  sscanf(s, "%d", &n);
  return 8 / n; // maybe division
}

char *copy(const char *s) {
  size_t n = strlen(s);
  char *p = malloc(n + 1);
  if (!p) return 0;
  p[n] = 0; // never out-of-bounds
  p[n - 1] = 0; // maybe out-of-bounds
  return p;
}

void reads(int fd, FILE *f) {
  char b[8];
  size_t k = fread(b, 1, 7, f);
  ssize_t n = read(fd, b, 7);
  b[k] = 0; // never out-of-bounds
  if (n >= 0)
    b[n] = 0; // never out-of-bounds
  if (n > 0)
    b[n + 1] = 0; // maybe out-of-bounds
  b[n] = 0; // maybe out-of-bounds
}

int counts(void) {
  static int seen[256];
  int c = getchar();
  if (c != EOF)
    seen[c]++; // never out-of-bounds
  return seen[c]; // maybe out-of-bounds
}
