// What a model does not cover is unknown, and never guessed.
// lutra: --targets-only
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int __VERIFIER_nondet_int(void);

static int unflushed(void) {
  FILE *f = fopen("f", "w");
  fputc('x', f);
  return fgetc(fopen("f", "r"));
}

int main(void) {
  int n = __VERIFIER_nondet_int();
  switch (__VERIFIER_nondet_int()) {
  case 0:
    setlocale(LC_ALL, "fr_FR");
    return 1; // want unknown unsupported
  case 1:
    unflushed();
    return 2; // want unknown unsupported
  case 2:
    vfork();
    return 3; // want unknown external
  case 3:
    srand(time(NULL));
    if (rand() == 5)
      return 4; // want unknown approximation
    break;
  case 4:
    if (exp(n) == 2)
      return 5; // want unknown approximation
    break;
  case 5:
    setenv("TZ", "CET-1", 1);
    localtime(&(time_t){0});
    return 6; // want unknown unsupported
  case 6:
    setenv("LANG", "C.UTF-8", 1);
    setlocale(LC_ALL, "");
    return 7; // want unknown unsupported
  }
  return 0;
}
