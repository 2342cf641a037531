#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>
unsigned char __VERIFIER_nondet_uchar(void);
static int order(const void *a, const void *b) { return *(const char *)b - *(const char *)a; }

int main(void) {
  char half[8], copy[8], text[8];
  wchar_t wide[4];
  struct { char key; int rest; } list[2];
  unsigned n = __VERIFIER_nondet_uchar() % 5;
  memcpy(half, "abcd", 4);
  half[7] = 0, wide[3] = 0, list[0].key = 1, list[1].key = 2;
  memcpy(copy, half, 8);          // want no fault
  qsort(list, 2, sizeof *list, order); // want no fault
  strcpy(text, "ab");             // want no fault
  switch (__VERIFIER_nondet_uchar()) {
  case 0:
    write(1, half, n);          // want no fault
    fwrite(half, 2, 2, stdout); // want no fault
    printf("%.4s %s", half, text); // want no fault
    return strncmp(half, "abx", 8) || memchr(half, 'c', 8); // want no fault
  case 1:
    return write(1, half, n + 1); // want fault uninitialised
  case 2:
    return fwrite(copy, 2, 4, stdout); // want fault uninitialised
  case 3:
    strlen(half); // want fault uninitialised
    break;
  case 4:
    puts(copy); // want fault uninitialised
    break;
  case 5:
    memcmp(half, "abcde", 5); // want fault uninitialised
    break;
  case 6:
    wcslen(wide); // want fault uninitialised
    break;
  case 8:
    text[1] = half[5];
    strlen(text); // want fault uninitialised
    break;
  case 7:
    printf("%s", half); // want fault uninitialised
  }
  return 0;
}
