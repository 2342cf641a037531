#include <stdio.h>
#include <stdlib.h>
int __VERIFIER_nondet_int(void), elsewhere(void);
struct list { struct list *next; int value; };
int total;

int second(struct list *list) {
  return list && list->next && total == 3 ? 100 / (list->next->value - 5) : 0;
}

int main(int argc, char **argv) {
  int table[4] = {0}, unset, *heap;
  FILE *file;
  switch (__VERIFIER_nondet_int()) {
  case 1:
    return table[__VERIFIER_nondet_int() & 7];
  case 2:
    return argc > 1 ? 100 / (argv[1][0] - 'x') : 0;
  case 3:
    return 100 / (getchar() - 'y');
  case 4:
    file = fopen("A", "r");
    return file ? 100 / (fgetc(file) - 'z') : 0;
  case 5:
    return 100 / (unset - 77);
  case 6:
    heap = malloc(sizeof *heap);
    return *heap = 0;
  case 7:
    return 100 / (elsewhere() - 9);
  }
  return table[argc & 3];
}
