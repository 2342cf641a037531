#include "show.h"
#include <langinfo.h>
#include <libintl.h>
#include <locale.h>
#include <wchar.h>
#include <wctype.h>

#define W(e) ({ const wchar_t *w_ = (e); printf("%s = %ls\n", #e, w_ ? w_ : L"null"); })

int main(void) {
  S(setlocale(LC_ALL, "")); S(setlocale(LC_NUMERIC, "POSIX")); S(setlocale(LC_CTYPE, NULL)); S(setlocale(99, "C"));
  S(localeconv()->decimal_point); S(localeconv()->grouping); N(localeconv()->int_n_sign_posn); N(MB_CUR_MAX);
  S(nl_langinfo(CODESET)); S(nl_langinfo(RADIXCHAR)); S(nl_langinfo(YESEXPR));
  for (int item = ABDAY_1; item <= T_FMT_AMPM; item++) S(nl_langinfo(item));
  locale_t c = newlocale(LC_ALL_MASK, "C", NULL);
  N(strtold_l("2.5", NULL, c) * 2); N(uselocale(c) == LC_GLOBAL_LOCALE); N(uselocale(LC_GLOBAL_LOCALE) == c); freelocale(c);
  S(textdomain(NULL)); S(textdomain("d")); S(bindtextdomain("d", "/x")); S(gettext("t")); S(ngettext("one", "many", 2));

  static const int codes[] = {0, '\t', ' ', '5', 'F', 'z', '~', 127, 128, 233, 256, 0x3b1, -1};
  EACH(i, codes) {
    int c = codes[i];
    char bytes[8] = {c};
    wchar_t wide = -5;
    mbstate_t state = {0};
    E((long)mbrtowc(&wide, bytes, 1, &state)); N(wide); N(mbsinit(&state)); E(mblen(bytes, 1)); E((long)mbrlen(bytes, 0, &state));
    E((long)wcrtomb(bytes, c, &state)); N((int)btowc(c > 255 ? 0 : c)); N(wctob(c)); N(wcwidth(c)); N((int)towlower(c)); N((int)towctrans(c, wctrans("toupper")));
    printf("%d%d%d%d%d%d%d%d%d%d%d%d%d\n", !iswalnum(c), !iswalpha(c), !iswblank(c), !iswcntrl(c), !iswdigit(c), !iswgraph(c), !iswlower(c),
           !iswprint(c), !iswpunct(c), !iswspace(c), !iswupper(c), !iswxdigit(c), !iswctype(c, wctype("alpha")));
  }
  wchar_t w[16], *rest;
  char b[16];
  N(wctype("none")); N(mbstowcs(w, "abc", 16)); N(mbstowcs(NULL, "abcd", 0)); N(wcstombs(b, w, 16)); S(b); N(wcstombs(b, w, 2)); E((long)wcstombs(b, L"a\x100", 9));
  W(wcscat(w, L"de")); W(wcsncat(w, L"fgh", 1)); N(wcslen(w)); W(wcschr(w, 'c')); W(wcsrchr(L"abab", 'a')); W(wcsstr(w, L"de")); W(wcsstr(w, L"x"));
  W(wcspbrk(w, L"ed")); N(wcsspn(w, L"ba")); N(wcscspn(w, L"e")); N(SIGN(wcscmp(w, L"abd"))); N(wcsncmp(w, L"abd", 2)); N(wcscasecmp(L"aB", L"Ab"));
  W(wmemset(w, '-', 2)); W(wmemmove(w + 1, w + 2, 2)); W(wmemchr(w, 'e', 6)); N(SIGN(wmemcmp(w, L"-z", 2))); W(wcsncpy(w, L"a,b", 8)); W(wcsdup(w));
  W(wcstok(w, L",", &rest)); W(wcstok(NULL, L",", &rest)); W(wcstok(NULL, L",", &rest)); N(wcswidth(L"abc", 2));
}
