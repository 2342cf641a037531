#include "show.h"
#include <ctype.h>

static const char *const words[] = {"", "a", "ab", "aB", "abc", "b,a", "cabab", "\xe9t\xe9", " , "};
static const char *const versions[] = {"000", "00", "01", "010", "09", "0", "1", "9", "10", "a1b", "a01", "a10", "a0b", "a", "1.10", "1.9", "01a"};

char *__xpg_basename(char *), *dirname(char *);

int main(void) {
  EACH(i, words) EACH(k, words) {
    const char *s = words[i], *t = words[k];
    printf("%d %d %d %d %d", SIGN(strcmp(s, t)), SIGN(strncmp(s, t, 2)), SIGN(strcasecmp(s, t)), SIGN(strncasecmp(s, t, 1)), SIGN(strcoll(s, t)));
    printf(" %zu %zu %d %d %d", strspn(s, t), strcspn(s, t), AT(strpbrk(s, t), s), AT(strstr(s, t), s), AT(strcasestr(s, t), s));
    printf(" %d %d %d %d", AT(strchr(s, *t), s), AT(strrchr(s, *t), s), AT(strchrnul(s, *t), s), AT(memmem(s, strlen(s), t, strlen(t)), s));
    printf(" %d %d %d\n", AT(memchr(s, *t, strlen(s)), s), AT(memrchr(s, *t, strlen(s)), s), SIGN(memcmp(s, t, 1 + (*s && *t))));
  }
  EACH(i, versions) {
    EACH(k, versions) printf("%2d", SIGN(strverscmp(versions[i], versions[k])));
    puts("");
  }
  char b[32], *rest;
  memset(b, 'x', sizeof b);
  N(stpcpy(b, "one") - b); S(strcat(b, "two")); S(strncat(b, "three", 2)); N(stpncpy(b, "ab", 5) - b); N(b[4]); N(b[5]);
  S(strncpy(b, "abcdefgh", 7)); S(memmove(b + 1, b, 4)); N(AT(memccpy(b, "k:l", ':', 9), b)); N(AT(mempcpy(b, "zz", 2), b));
  N(strnlen("abc", 2)); N(strxfrm(b, "abc", 9)); N(AT(rawmemchr(b, 0), b)); S(strdup("dup")); S(strndup("dup", 2));
  bzero(b, 2); bcopy("q", b, 1); S(b); N(bcmp("a", "a", 2)); S(index("aba", 'a')); S(rindex("aba", 'a'));
  for (char *t = strtok(strcpy(b, ",a,,b c,"), ", "); t; t = strtok(NULL, ", ")) S(t);
  for (char *t = strtok_r(strcpy(b, "a;b"), ";", &rest); t; t = strtok_r(NULL, ";", &rest)) S(t);
  for (rest = strcpy(b, ",a,,b"); rest;) S(strsep(&rest, ","));
  static const char *const paths[] = {"", "/", "//", "///", "a", "a/", "/a", "//a", "///a", "a/b", "a//b//", "/a/b/", ".."};
  EACH(i, paths) {
    S(basename(paths[i])); S(__xpg_basename(strcpy(b, paths[i]))); S(dirname(strcpy(b, paths[i])));
  }
  for (int code = -1; code < 136; code++) puts(strerror(code));
  S(strerror_r(2, b, sizeof b)); S(strerror_r(999, b, sizeof b));

  int (*const classes[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit, tolower, toupper, isascii, toascii};
  const unsigned short **__ctype_b_loc(void);
  const int **__ctype_tolower_loc(void), **__ctype_toupper_loc(void);
  for (int c = -128; c < 256; c++) {
    unsigned sum = 0;
    EACH(i, classes) sum = sum * 31 + classes[i](c);
    printf("%x %x %d %d\n", sum, (*__ctype_b_loc())[c], (*__ctype_tolower_loc())[c], (*__ctype_toupper_loc())[c]);
  }
}
