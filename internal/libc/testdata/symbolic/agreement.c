// The scans that avoid forks agree, on every input, with the plain loops that they stand for.
#include <assert.h>
#include <ctype.h>
#include <lutra.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int __VERIFIER_nondet_int(void);

static int digit(int c) { return isdigit(c) ? c - '0' : isalpha(c) ? tolower(c) - 'a' + 10 : 99; }

static long parse(char *s, char **end) {
  *end = s;
  while (isspace(*s))
    s++;
  int negative = *s == '-', base = 10;
  if (negative || *s == '+')
    s++;
  if (*s == '0' && tolower(s[1]) == 'x' && digit(s[2]) < 16)
    base = 16, s += 2;
  else if (*s == '0')
    base = 8;
  long n = 0;
  for (; digit(*s) < base; *end = ++s)
    n = n * base + digit(*s);
  return negative ? -n : n;
}

static int compare(const unsigned char *s, const unsigned char *t) {
  while (*s && *s == *t)
    s++, t++;
  return *s - *t;
}

static char *search(char *s, const char *t) {
  for (;; s++) {
    int n = 0;
    while (t[n] && s[n] == t[n])
      n++;
    if (!t[n])
      return s;
    if (!*s)
      return NULL;
  }
}

static size_t span(const char *s, const char *set) {
  size_t n = 0;
  while (s[n] && (s[n] == set[0] || set[0] && s[n] == set[1]))
    n++;
  return n;
}

int main(void) {
  char s[5] = "", t[3] = "", text[16], *end, *plain_end;
  lutra_symbolic(s, 4, "s");
  lutra_symbolic(t, 2, "t");
  int n = __VERIFIER_nondet_int();
  switch (__VERIFIER_nondet_int()) {
  case 0: assert(strtol(s, &end, 0) == parse(s, &plain_end) && end == plain_end); break;              // want no fault
  case 1: assert(strcmp(s, t) == compare((void *)s, (void *)t)); break;                               // want no fault
  case 2: assert(strstr(s, t) == search(s, t)); break;                                                // want no fault
  case 3: assert(strspn(s, t) == span(s, t)); break;                                                  // want no fault
  case 4: t[1] = 0; assert(!*t || strchr(s, *t) == search(s, t)); break;                              // want no fault
  case 5: assert(printf("%+4hd%.2s", n, s) == sprintf(text, "%+4hd%.2s", n, s)); break;               // want no fault
  case 6: assert(printf("%#x", n) == sprintf(text, "%#x", n) && strtoul(text, NULL, 0) == (unsigned)n); break; // want no fault
  }
  return 0;
}
