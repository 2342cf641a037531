#include <stdio.h>
#include <wchar.h>
unsigned char __VERIFIER_nondet_uchar(void);

int main(void) {
  const char *layout = "%d";
  char text[8] = "7";
  short little;
  long large;
  float single;
  int n;
  printf("%c %hhu %5.2f %-*.*s %zu %lld %% %m %Lf", 'a', 1, 1.f, 4, 2, text, sizeof n, 1L, 1.L); // want no fault
  printf("%2$s %1$u", -1, text); // want no fault
  printf("%ls%n", L"a", &n, 3);  // want no fault
  printf("%ld", 1);              // want fault format
  printf("%f", 1);               // want fault format
  printf(layout, 1.0);           // want fault format
  fprintf(stderr, "%s", L"a");   // want fault format
  printf("%*d", sizeof n, 1);    // want fault format
  sscanf("1 2 3 4 a", "%hd %*d %ld %f %7[^]%d]", &little, &large, &single, &text); // want no fault
  sscanf("1", "%d", &large);     // want fault format
  sscanf("", "%lf", &single);    // want fault format
  switch (__VERIFIER_nondet_uchar()) {
  case 0:
    return printf("%d %d", 1); // want fault format
  case 1:
    return printf("%s", 12345678); // want fault format
  }
  return 0;
}
