// A program's definition replaces the model for the program alone.
#include <stdio.h>
#include <string.h>

size_t strlen(const char *s) { return 99; }

int main(void) {
  char copy[4];
  if (strlen(strcpy(copy, "abc")) == 99 && copy[3] == 0)
    return 1; // want reachable
  return 0;   // want unreachable
}
