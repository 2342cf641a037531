#include "show.h"
#include <stdint.h>
#include <wchar.h>

int main(void) {
  static const char *const flags[] = {"", "-", "+", " ", "#", "0", "#0", "+0", "-#"}, *const sizes[] = {"", "9", ".0", ".3", "12.5"};
  static const int integers[] = {0, 7, -42, -2147483647 - 1};
  static const double reals[] = {0, -0.0, 0.5, 2.5, -1.005, 999999.5, 1e-5, 1e21, __builtin_inf(), __builtin_nan("")};
  char format[32], b[512];
  EACH(f, flags) EACH(s, sizes) {
    for (const char *c = "duoxX"; *c; c++) {
      sprintf(format, "%%%s%s%c|", flags[f], sizes[s], *c);
      EACH(i, integers) printf(format, integers[i]);
    }
    for (const char *c = "fegGa"; *c; c++) {
      sprintf(format, "%%%s%s%c|", flags[f], sizes[s], *c);
      /* glibc drops the zeros that "%#g" keeps when rounding makes it choose an exponent. */
      EACH(i, reals) if (reals[i] != 999999.5 || !strchr(format, '#')) printf(format, reals[i]);
    }
    sprintf(format, "%%%s%ss|%%%s%sc|\n", flags[f], sizes[s], flags[f], sizes[s]);
    N(printf(format, "string", 'c'));
  }
  printf("%hhd %hu %ld %lld %llx %zu %jd %td\n", 300, 70000, -1L, 1LL << 63, ~0ULL, (size_t)5, (intmax_t)-6, (size_t)7);
  printf("%*d|%-*d|%*d|%.*d|%.*s|%%|%p|%ls|%lc\n", 4, 1, 4, 2, -4, 3, -1, 4, 2, "abc", NULL, L"wide", L'w');
  printf("%f %.30e %g %a\n", 1.7976931348623157e308, 4.9e-324, 2.2250738585072014e-308, 4.9e-324);
  printf("%Lf %.25Lg %Le %La %.2La\n", 1.5L, 0.1L, 1e400L, 0.1L, 15.99L);
  printf("%2$s %1$d %2$.1s %3$*1$.1f\n", 7, "two", 3.0);
  char *volatile null = NULL;
  int n; short h;
  errno = ENOENT;
  printf("%s|%.3s|%m%n|%hn\n", null, null, &n, &h); N(n); N(h);
  N(snprintf(b, 4, "%d", 123456)); S(b); N(snprintf(NULL, 0, "%s%f", "abc", 1.0)); N(snprintf(b, 1, "x")); S(b);
  char *made;
  N(asprintf(&made, "%05d%s", 42, "!")); S(made);
  N(fputs("", stdout) >= 0); N(puts("line")); N(putchar('x')); N(fwrite("abcdef", 2, 3, stdout)); N(fputc(0x141, stdout));
  fflush(stdout);
  dprintf(1, "%d\n", 5);
  errno = EBADF;
  perror("prefix"); errno = EDOM; perror(""); errno = 0; perror(NULL);
}
