// lutra: --entry take --targets-only
/* A caller may leave any value in a pointer, a union or the library's variables. */
#include "harness.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

union { _Bool flag; int number; } either;
union { char *pointer; long number; } word;
_Bool flag;

void take(int choice, void *p) {
  switch (choice) {
  case 0:
    if (p == (void *)-1)
      sink = 1; // want unknown approximation
    break;
  case 1:
    if ((long)p < 0)
      sink = 1; // want unknown approximation
    break;
  case 2:
    if (word.number == 7)
      sink = 1; // want unknown approximation
    break;
  case 3:
    if (p && !p || flag > 1)
      sink = 1; // want unreachable
    break;
  case 4:
    if (either.number == 2)
      sink = 1; // want reachable
    break;
  case 5:
    if (errno == EIO && optind == 5 && optarg)
      sink = 1; // want reachable
    break;
  case 6:
    if (rand() == 5)
      sink = 1; // want reachable
    break;
  case 7:
    if (strtok(NULL, ","))
      sink = 1; // want reachable
  }
}
