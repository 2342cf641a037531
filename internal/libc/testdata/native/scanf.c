#include "show.h"

static const char *const texts[] = {"", " ", "12 34", "-7x", "+", "0x1F 010", "0x", "099", "99999999999999999999", "1.5e3 2", "1e", "1e+x", ".", "-.5.", "inf", "infx", "infinity", "nan", "0x1p3", "abc,def", "]a-z^", "% 5"};

int main(void) {
  static const char *const integers[] = {"%d%d%n", "%i %i%n", "%x%o%n", "%2d%1u%n", "%*d%d", "%hhd%hd", "%%%d", "1%d", " %n", "%*s%n"};
  static const char *const strings[] = {"%s%s", "%2s%c", "%3c", "%[a-c],%s", "%[^,]%*c%2[d-f]", "%[]a-]%[^]]", " %c %c"};
  EACH(t, texts) {
    const char *text = texts[t];
    printf("\"%s\":", text);
    EACH(i, integers) {
      int a = -1, b = -1, n = -1, result = sscanf(text, integers[i], &a, &b, &n);
      printf(" %d(%d %d %d)", result, a, b, n);
    }
    EACH(i, strings) {
      char a[32] = "", b[32] = "";
      int result = sscanf(text, strings[i], a, b);
      printf(" %d(%s %s)", result, a, b);
    }
    float f = -1; double d = -1; long double l = -1; long long big = -1;
    char *made = NULL;
    int n = -1, result = sscanf(text, "%f%n%lf", &f, &n, &d);
    printf(" %d(%g %d %g)", result, f, n, d);
    result = sscanf(text, "%3Lg", &l) + 3 * sscanf(text, "%lld", &big) + 9 * sscanf(text, "%ms", &made);
    printf(" %d(%Lg %lld %s)", result, l, big, made ? made : "");

    FILE *file = tmpfile();
    fputs(text, file);
    static const char *const lone[] = {"%*d", "%*f", "%*x", "%*[a-z]", "ab "};
    EACH(i, lone) {
      rewind(file);
      result = fscanf(file, lone[i]);
      printf(" %d@%ld/%d", result, ftell(file), feof(file));
    }
    fclose(file);
    puts("");
  }
  int a, b;
  char word[8];
  N(scanf("%d,%d %7s", &a, &b, word)); N(a); N(b); S(word); N(getchar()); S(fgets(word, sizeof word, stdin)); N(scanf("%d", &a));
}
