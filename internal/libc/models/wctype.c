/* Classes of wide characters in the C locale. Each is one term. */
#include <lutra/string.h>
#include <wchar.h>
#include <wctype.h>

const unsigned short **__ctype_b_loc(void);

/* A class is its bit in the table of bytes. */
static const struct { const char *name; wctype_t bit; } classes[] = {
    {"upper", 0x100}, {"lower", 0x200}, {"alpha", 0x400}, {"digit", 0x800}, {"xdigit", 0x1000}, {"space", 0x2000},
    {"print", 0x4000}, {"graph", 0x8000}, {"blank", 1}, {"cntrl", 2}, {"punct", 4}, {"alnum", 8},
};

static int is_in(wint_t c, wctype_t class) { return (*__ctype_b_loc())[MIN(c, 128u)] & class; }

#define CLASS(name, index) \
  int isw##name(wint_t c) { return is_in(c, classes[index].bit); }

CLASS(upper, 0) CLASS(lower, 1) CLASS(alpha, 2) CLASS(xdigit, 4) CLASS(space, 5)
CLASS(print, 6) CLASS(graph, 7) CLASS(blank, 8) CLASS(cntrl, 9) CLASS(punct, 10) CLASS(alnum, 11)

/* Unlike the others, this one gives 1 for true. */
int iswdigit(wint_t c) { return IN_RANGE(c, '0', '9'); }

int iswctype(wint_t c, wctype_t class) { return is_in(c, class) != 0; }

wctype_t wctype(const char *name) {
  IN_C_LOCALE();
  wctype_t class = 0;
  for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
    class = SELECT(__lutra_strncmp(name, classes[i].name, NO_LIMIT) == 0, classes[i].bit, class);
  return class;
}

/* A mapping is the first letter of the alphabet that it changes. */
static const int to_lower = 'A', to_upper = 'a';

static wint_t map(wint_t c, wctrans_t from) { IN_C_LOCALE(); return from ? SELECT(IN_RANGE(c, *from, *from + 25), c ^ 32, c) : c; }

wint_t towlower(wint_t c) { return map(c, &to_lower); }
wint_t towupper(wint_t c) { return map(c, &to_upper); }
wint_t towctrans(wint_t c, wctrans_t mapping) { return map(c, mapping); }

wctrans_t wctrans(const char *name) {
  IN_C_LOCALE();
  return !__lutra_strncmp(name, "tolower", 8) ? &to_lower : !__lutra_strncmp(name, "toupper", 8) ? &to_upper : NULL;
}

int wcwidth(wchar_t c) { IN_C_LOCALE(); return SELECT(IN_RANGE(c, ' ', '~'), 1, -(c != 0)); }

int wcswidth(const wchar_t *s, size_t limit) {
  IN_C_LOCALE();
  size_t n = 0;
  for (; n < limit && s[n]; n++)
    if (!IN_RANGE(s[n], ' ', '~'))
      return -1;
  return n;
}
