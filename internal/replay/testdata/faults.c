/* The first input chooses a fault. Each comment gives its number and kind. */
#include <assert.h>
#include <klee/klee.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int __VERIFIER_nondet_int(void);
void reach_error(void), defined_nowhere(void);

static int table[4];

static void lose(void) {
  *(char *)malloc(3) = 1; /* 11 leak */
}

int main(int argc, char **argv) {
  int choice = __VERIFIER_nondet_int(), zero = klee_range(0, 2, "zero");
  int *null = NULL;
  char *text = "text", *heap = malloc(4);
  switch (choice) {
  case 1: return table[4 + zero]; /* 1 out-of-bounds */
  case 2: return table[1000000 + zero]; /* 2 out-of-bounds */
  case 3: return *null; /* 3 null-dereference */
  case 4: free(heap); return *heap; /* 4 use-after-free */
  case 5: free(heap + 1); break; /* 5 invalid-free */
  case 6: *text = 0; break; /* 6 read-only-write */
  case 7: return (INT_MIN + zero) / (zero - 1); /* 7 division */
  case 8: return 1 << (32 + zero); /* 8 shift */
  case 9: assert(zero); break; /* 9 assertion */
  case 10: reach_error(); break; /* 10 assertion */
  case 11: lose(); break;
  case 12: abort(); /* 12 abort */
  case 13: zero += INT_MAX; zero += choice; break; /* 13 signed-overflow */
  case 14: return argv[1][strlen(argv[1]) + 1]; /* 14 out-of-bounds */
  case 15: strcpy(heap, text); break; /* 15 out-of-bounds */
  case 16: return 1 / zero; /* 16 division */
  case 18: return *(char *)calloc(zero, 4); /* 18 out-of-bounds */
  case 19: return *(char *)realloc(null, zero); /* 19 out-of-bounds */
  case 20: return *(char *)malloc(zero); /* 20 out-of-bounds */
  case 17: defined_nowhere();
  }
  free(heap);
  FILE *file = fopen("in/put.txt", "r");
  if (file) {
    char line[16];
    printf("%d %s %c %s", argc, argv[1], getchar(), fgets(line, sizeof line, file));
    fclose(file);
    fputs("a.c:1:1: runtime error: division by zero\n", stderr);
  }
  return 7;
}
