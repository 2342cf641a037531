// lutra: --entry visit --targets-only
/* A pointer from outside may lead to a function that is not in the program. */
#include <setjmp.h>

extern void (*hook)(void);
jmp_buf escape;
int sink;

void visit(int choice, void (*callback)(void)) {
  if (choice == 0) {
    callback();
    sink = 1; // want unknown approximation
  } else if (choice == 1) {
    hook();
    sink = 1; // want unknown approximation
  } else if (choice == 0) {
    sink = 1; // want unreachable
  } else if (setjmp(escape)) {
    sink = 1; // want unknown approximation
  } else {
    callback();
  }
}
