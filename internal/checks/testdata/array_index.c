#include <stdlib.h>
unsigned char __VERIFIER_nondet_uchar(void);
struct queue { short item[6]; short used; short limit; };
struct text { int length; char bytes[1]; };
struct outer { struct { int a; char name[2]; } inner; char more[8]; };
int grid[3][4];

int main(void) {
  struct queue q = {0};
  struct outer o = {0};
  int i = __VERIFIER_nondet_uchar();
  short *end;
  switch (__VERIFIER_nondet_uchar()) {
  case 0:
    if (i <= 6)
      q.item[i] = 1; // want fault array-index
    break;
  case 1:
    if (i < 6)
      q.item[i] = 1; // want no fault
    break;
  case 2:
    if (i < 6)
      return grid[0][i]; // want fault array-index
    break;
  case 3:
    if (i < 4)
      return grid[1][i - 1]; // want fault array-index
    break;
  case 4:
    if (i <= 6)
      end = &q.item[i]; // want no fault
    if (i <= 7)
      end = &q.item[i]; // want fault array-index
    break;
  case 5: {
    struct text *t = malloc(sizeof *t + 8);
    if (i < 8)
      t->bytes[i] = 0; // want no fault
    free(t);
    break;
  }
  case 6:
    return o.inner.name[2]; // want fault array-index
  case 8: {
    struct { int rows[2][3], more[3]; } s;
    int *p;
    if (i <= 2)
      p = s.rows[i]; // want no fault
    if (i <= 2)
      s.rows[i][0] = 0; // want fault array-index
    if (i <= 3)
      p = s.rows[i]; // want fault array-index
    break;
  }
  case 7: {
    int local[4], *p;
    if (i <= 4)
      p = local + i; // want no fault
    if (i <= 5)
      p = local + i; // want fault array-index
    return local[i % 5 + 4]; // want fault out-of-bounds
  }
  }
  return 0;
}
