/* Strings of wide characters. */
#include <lutra/model.h>
#include <wchar.h>

void *malloc(size_t);

#define BYTES(n) ((n) * sizeof(wchar_t))

static size_t length(const wchar_t *s, size_t limit) {
  size_t n = 0;
  while (n < limit && s[n])
    n++;
  return n;
}

static wchar_t *copy(wchar_t *to, const wchar_t *from, size_t n) {
  __lutra_copy(to, from, BYTES(n));
  return to;
}

static wchar_t *append(wchar_t *to, size_t at, const wchar_t *from, size_t limit) {
  size_t n = length(from, limit);
  copy(to + at, from, n)[n] = 0;
  return to;
}

enum { STOP_AT_END = 1, FOLD = 2 };

static int compare(const wchar_t *s, const wchar_t *t, size_t limit, int how) {
  for (size_t i = 0; i < limit; i++) {
    wchar_t a = s[i], b = t[i];
    if (how & FOLD)
      a = TO_LOWER(a), b = TO_LOWER(b);
    if ((a != b) | (a == 0) & how & STOP_AT_END)
      return how & FOLD ? a - b : (a > b) - (a < b);
  }
  return 0;
}

static wchar_t *find(const wchar_t *s, wchar_t c) {
  while ((*s != c) & (*s != 0))
    s++;
  return SELECT(*s == c, (wchar_t *)s, (wchar_t *)NULL);
}

static size_t span(const wchar_t *s, const wchar_t *set, int inside) {
  size_t n = 0;
  while (s[n] && (find(set, s[n]) != NULL) == inside)
    n++;
  return n;
}

size_t wcslen(const wchar_t *s) { return length(s, NO_LIMIT); }
size_t wcsnlen(const wchar_t *s, size_t limit) { return length(s, limit); }
wchar_t *wcscpy(wchar_t *to, const wchar_t *from) { return append(to, 0, from, NO_LIMIT); }
wchar_t *wcscat(wchar_t *to, const wchar_t *from) { return append(to, length(to, NO_LIMIT), from, NO_LIMIT); }
wchar_t *wcsncat(wchar_t *to, const wchar_t *from, size_t n) { return append(to, length(to, NO_LIMIT), from, n); }
wchar_t *wmemcpy(wchar_t *to, const wchar_t *from, size_t n) { return copy(to, from, n); }
wchar_t *wmemmove(wchar_t *to, const wchar_t *from, size_t n) { return __lutra_copy(to, from, BYTES(n)), to; }
wchar_t *wmempcpy(wchar_t *to, const wchar_t *from, size_t n) { return copy(to, from, n) + n; }
int wcscmp(const wchar_t *s, const wchar_t *t) { return compare(s, t, NO_LIMIT, STOP_AT_END); }
int wcscoll(const wchar_t *s, const wchar_t *t) { IN_C_LOCALE(); return compare(s, t, NO_LIMIT, STOP_AT_END); }
int wcsncmp(const wchar_t *s, const wchar_t *t, size_t n) { return compare(s, t, n, STOP_AT_END); }
int wcscasecmp(const wchar_t *s, const wchar_t *t) { IN_C_LOCALE(); return compare(s, t, NO_LIMIT, STOP_AT_END | FOLD); }
int wcsncasecmp(const wchar_t *s, const wchar_t *t, size_t n) { IN_C_LOCALE(); return compare(s, t, n, STOP_AT_END | FOLD); }
int wmemcmp(const wchar_t *s, const wchar_t *t, size_t n) { return compare(s, t, n, 0); }
wchar_t *wcschr(const wchar_t *s, wchar_t c) { return find(s, c); }
size_t wcsspn(const wchar_t *s, const wchar_t *set) { return span(s, set, 1); }
size_t wcscspn(const wchar_t *s, const wchar_t *set) { return span(s, set, 0); }

wchar_t *wcsncpy(wchar_t *to, const wchar_t *from, size_t size) {
  size_t n = length(from, size);
  __lutra_fill(copy(to, from, n) + n, 0, BYTES(size - n));
  return to;
}

wchar_t *wcsdup(const wchar_t *s) {
  size_t size = length(s, NO_LIMIT) + 1;
  wchar_t *to = malloc(BYTES(size));
  return to ? copy(to, s, size) : NULL;
}

wchar_t *wmemset(wchar_t *to, wchar_t c, size_t n) {
  while (n > 0)
    to[--n] = c;
  return to;
}

wchar_t *wmemchr(const wchar_t *s, wchar_t c, size_t n) {
  for (; n > 0; n--, s++)
    if (*s == c)
      return (wchar_t *)s;
  return NULL;
}

wchar_t *wcsrchr(const wchar_t *s, wchar_t c) {
  wchar_t *last = NULL;
  do
    last = SELECT(*s == c, (wchar_t *)s, last);
  while (*s++);
  return last;
}

wchar_t *wcspbrk(const wchar_t *s, const wchar_t *set) {
  s += span(s, set, 0);
  return *s ? (wchar_t *)s : NULL;
}

wchar_t *wcsstr(const wchar_t *s, const wchar_t *wanted) {
  for (size_t n = length(wanted, NO_LIMIT); compare(s, wanted, n, STOP_AT_END); s++)
    if (!*s)
      return NULL;
  return (wchar_t *)s;
}

wchar_t *wcstok(wchar_t *s, const wchar_t *separators, wchar_t **rest) {
  if (!s && !(s = *rest))
    return NULL;
  s += span(s, separators, 1);
  wchar_t *end = s + span(s, separators, 0);
  *rest = *end ? (*end = 0, end + 1) : NULL;
  return s == end ? NULL : s;
}
