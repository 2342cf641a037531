// lutra: --replace-call-with-contract bump --replace-call-with-contract make --replace-call-with-contract find --replace-call-with-contract drop
// lutra: --replace-call-with-contract wipe
#include <stdlib.h>
int nondet_int(void);

void bump(int *p, int *q)
__CPROVER_requires(__CPROVER_is_fresh(p, sizeof *p) && __CPROVER_is_fresh(q, sizeof *q)) // want fault assertion
__CPROVER_requires(*p < 100) // want fault assertion
__CPROVER_assigns(*p)
__CPROVER_ensures(*p > __CPROVER_old(*p))
{
  __CPROVER_assert(0, "the body is not run");
}

char *make(unsigned size) __CPROVER_ensures(__CPROVER_is_fresh(__CPROVER_return_value, size));
char *find(char *text) __CPROVER_ensures(__CPROVER_pointer_in_range_dfcc(text, __CPROVER_return_value, text + 2));
void drop(char *p) __CPROVER_frees(p); // want fault assertion
void wipe(char *p, unsigned size) __CPROVER_assigns(__CPROVER_object_upto(p, size)); // want fault assertion

int main(void) {
  int a = 1, b = 200;
  switch (nondet_int()) {
  case 0:
    bump(&a, &b);
    assert(a > 1 && b == 200);
    assert(a == 2); // want fault assertion
    break;
  case 1: bump(&a, &a); return 1;
  case 2: bump(&b, &a); return 2;
  case 3:
    make(3)[2] = *find("ab");
    return make(3)[3]; // want fault out-of-bounds
  case 4:
    return find("ab")[1]; // want fault out-of-bounds
  case 5: {
    char *p = make(1);
    drop(p);
    *p = 1; // want fault use-after-free
    return 5; // want reachable
  }
  case 6:
    wipe(NULL, 3);
    wipe(make(2), 2);
    drop(NULL);
    return 6; // want reachable
  case 7:
    wipe(make(2), 3);
    return 7; // want unreachable
  case 8: {
    char *p = make(1);
    free(p);
    drop(p);
    return 8; // want unreachable
  }
  }
}
