/* Globals that one function sets, and library calls before their use. */
#include <stdio.h>
#include <stdlib.h>

static int *counts, width, depth;

static void init(void) {
  if (!(counts = calloc(4, sizeof *counts))) exit(1);
  width = depth = 4;
}
static int bump(int c) {
  counts[c & 3]++; // Dereference of null pointer => refuted: through which every call of bump comes
  c /= width; // Division by zero => refuted: through which every call of bump comes
  return c / depth; // Division by zero => confirmed
}
static int compare(const void *a, const void *b) { return depth = 0; }

int main(int argc, char **argv) {
  int pair[2] = {0};
  FILE *f;
  init();
  if (argc < 2) return 1;
  if (argv[1][0] == 's') qsort(pair, 2, sizeof *pair, compare);
  else if ((f = fopen(argv[1], "r"))) fclose(f);
  printf("%s\n", argv[1]);
  return bump(getchar());
}
