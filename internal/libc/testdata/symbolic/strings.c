#include <ctype.h>
#include <errno.h>
#include <lutra.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int __VERIFIER_nondet_int(void);

int main(void) {
  char s[5], text[12], *end;
  lutra_symbolic(s, 4, "s");
  s[4] = 0;
  int n = __VERIFIER_nondet_int();
  switch (__VERIFIER_nondet_int()) {
  case 0:
    if (strcasecmp(s, "KEY") == 0 && islower(s[1]))
      return 1; // want reachable
    if (strcmp(s, "key") == 0 && strlen(s) != 3)
      return 2; // want unreachable
    break;
  case 1:
    if (strstr(s, "ab") == s + 2 && strrchr(s, 'b') - strchr(s, 'b') == 3)
      return 3; // want reachable
    if (strspn(s, "xy") == 2 && s[2] == 'x')
      return 4; // want unreachable
    break;
  case 2:
    if (strtol(s, &end, 0) == 255 && end == s + 4 && s[1] == 'x')
      return 5; // want reachable
    if (atoi(s) > 9999 || atoi(s) < -999 || errno)
      return 6; // want unreachable
    break;
  case 3:
    if (sscanf(s, "%d,", &n) == 1 && n == -42)
      return 7; // want reachable
    break;
  case 4:
    sprintf(text, "%hd", n);
    if (strcmp(text, "-1234") == 0)
      return 8; // want reachable
    if (text[0] == '0' && text[1])
      return 9; // want unreachable
    break;
  case 5:
    if (printf("%d", n) == 11)
      return 10; // want reachable
    if (printf("%s", s) > 4)
      return 11; // want unreachable
    break;
  case 6:
    s[2] = 0;
    strtod(s, &end);
    if (end == s + 2 && s[0] == '.')
      return 12; // want reachable
    if (end == s + 2 && s[1] == 'e')
      return 13; // want unreachable
  }
  return 0;
}
