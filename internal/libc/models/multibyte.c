/* Bytes and wide characters. The C locale has only those of ASCII. */
#include <lutra/errors.h>
#include <lutra/model.h>
#include <wchar.h>

size_t __ctype_get_mb_cur_max(void) { IN_C_LOCALE(); return 1; }
int mbsinit(const mbstate_t *state) { return !state || state->__count == 0; }
wint_t btowc(int c) { IN_C_LOCALE(); return SELECT(IN_RANGE(c, 0, 127), (wint_t)c, WEOF); }
int wctob(wint_t c) { IN_C_LOCALE(); return SELECT(c < 128, (int)c, -1); }

static size_t widen(wchar_t *to, const char *s, size_t n) {
  IN_C_LOCALE();
  if (!s)
    return 0;
  if (n == 0)
    return -2;
  byte c = *s;
  if (c > 127)
    return FAIL(EILSEQ);
  if (to)
    *to = c;
  return c != 0;
}

static size_t narrow(char *to, wchar_t c) {
  IN_C_LOCALE();
  if (!to)
    return 1;
  if (!IN_RANGE(c, 0, 127))
    return FAIL(EILSEQ);
  *to = c;
  return 1;
}

size_t mbrtowc(wchar_t *to, const char *s, size_t n, mbstate_t *state) { return widen(to, s, n); }
size_t mbrlen(const char *s, size_t n, mbstate_t *state) { return widen(NULL, s, n); }
size_t __mbrlen(const char *s, size_t n, mbstate_t *state) { return widen(NULL, s, n); }
int mbtowc(wchar_t *to, const char *s, size_t n) { return s && n == 0 && *s ? -1 : widen(to, s, 1); }
int mblen(const char *s, size_t n) { return s && n == 0 && *s ? -1 : widen(NULL, s, 1); }
size_t wcrtomb(char *to, wchar_t c, mbstate_t *state) { return narrow(to, c); }
int wctomb(char *to, wchar_t c) { return to ? narrow(to, c) : 0; }

static size_t widen_string(wchar_t *to, const char **from, size_t room) {
  const char *s = *from;
  for (size_t n = 0; !to || n < room; n++) {
    if (widen(to ? to + n : NULL, s + n, 1) > 1)
      return -1;
    if (to)
      *from = s[n] ? s + n + 1 : NULL;
    if (!s[n])
      return n;
  }
  return room;
}

static size_t narrow_string(char *to, const wchar_t **from, size_t room) {
  const wchar_t *s = *from;
  for (size_t n = 0; !to || n < room; n++) {
    char ignored;
    if (narrow(to ? to + n : &ignored, s[n]) != 1)
      return -1;
    if (to)
      *from = s[n] ? s + n + 1 : NULL;
    if (!s[n])
      return n;
  }
  return room;
}

size_t mbsrtowcs(wchar_t *to, const char **from, size_t room, mbstate_t *state) { return widen_string(to, from, room); }
size_t wcsrtombs(char *to, const wchar_t **from, size_t room, mbstate_t *state) { return narrow_string(to, from, room); }
size_t mbstowcs(wchar_t *to, const char *from, size_t room) { return widen_string(to, &from, room); }
size_t wcstombs(char *to, const wchar_t *from, size_t room) { return narrow_string(to, &from, room); }
