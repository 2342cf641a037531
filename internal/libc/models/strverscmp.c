/* Comparing strings that hold version numbers. */
#include <lutra/model.h>

int strverscmp(const char *left, const char *right) {
  const byte *s = (const byte *)left, *t = (const byte *)right;
  size_t at = 0, start = 0; /* start is where the run of digits before at begins */
  int only_zeros = 1;
  for (; s[at] == t[at]; at++) {
    if (!s[at])
      return 0;
    int digit = IS_DIGIT(s[at]);
    start = SELECT(digit, start, at + 1);
    only_zeros = SELECT(digit, only_zeros & (s[at] == '0'), 1);
  }
  int difference = s[at] - t[at];
  /* A run with a leading zero is a fraction, and the more zeros the smaller. */
  if (start < at && only_zeros && IS_DIGIT(s[at]) != IS_DIGIT(t[at]))
    return IS_DIGIT(s[at]) ? -1 : 1;
  if (!IN_RANGE(s[start], '1', '9') | !IN_RANGE(t[start], '1', '9'))
    return difference;
  while (IS_DIGIT(s[at]) & IS_DIGIT(t[at]))
    at++;
  return IS_DIGIT(s[at]) ? 1 : IS_DIGIT(t[at]) ? -1 : difference;
}
