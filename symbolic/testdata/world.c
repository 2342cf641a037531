// lutra: --sym-args 3,1 --sym-stdin 2 --sym-file data:2 -- fixed
#include "harness.h"
#include <stdio.h>

int main(int argc, char **argv) {
  if (argc < 2 || argc > 4 || strcmp(argv[1], "fixed"))
    sink = 1; // want unreachable
  if (argc == 4 && !strcmp(argv[2], "abc") && !*argv[3])
    sink = 1; // want reachable
  if (argc == 3) {
    sink = argv[2][2]; // want fault out-of-bounds
    if (strlen(argv[2]) < 2 || strlen(argv[2]) > 3)
      sink = 1; // want unreachable
  }
  if (argc > 2)
    return 0;
  if (getchar() == 'y' && getchar() == EOF)
    sink = 1; // want reachable
  if (getchar() != EOF && getchar() != EOF)
    sink = 1; // want unreachable
  FILE *f = fopen("data", "r");
  if (getc(f) == 'o' && getc(f) == 'k')
    sink = 1; // want reachable
}
