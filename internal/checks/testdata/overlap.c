#include <stdio.h>
#include <string.h>
#include <wchar.h>
unsigned char __VERIFIER_nondet_uchar(void);

int main(void) {
  char b[16] = "abcd", other[16] = "xyz";
  wchar_t w[8] = L"abc";
  unsigned i = __VERIFIER_nondet_uchar() % 9;
  switch (__VERIFIER_nondet_uchar()) {
  case 0:
    if (i >= 4 || i == 0)
      memcpy(b + i, b, 4); // want no fault
    if (i >= 3)
      memcpy(b, b + i, 4); // want fault overlap
    break;
  case 1:
    memmove(b + i, b, 8);     // want no fault
    memcpy(b, other + i, 4);  // want no fault
    wmemmove(w, w + 1, 3);    // want no fault
    memcpy(b, b + 1, 0);      // want no fault
    break;
  case 2:
    strcpy(b + 5, b); // want no fault
    strcpy(b + 4, b); // want fault overlap
    break;
  case 3:
    strcat(b, b); // want fault overlap
    break;
  case 4:
    strncpy(b, b + 1, 3); // want fault overlap
    wcscpy(w, w + 1);     // want fault overlap
    break;
  case 5:
    sprintf(b, "%s.", other);          // want no fault
    snprintf(b, 16, "%d%s", 1, b);     // want fault overlap
    break;
  case 6:
    memcpy(i & 1 ? b : other, b + 1, 4); // want fault overlap
  }
  return 0;
}
