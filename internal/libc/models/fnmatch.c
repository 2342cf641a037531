/* The shell's patterns, matched by backtracking. */
#include <lutra/classes.h>

enum { BY_PATH = 1, NO_ESCAPE = 2, BY_PERIOD = 4, LEADING_DIRECTORY = 8, ANY_CASE = 16, NO_MATCH = 1 };

#define FOLDED(c) (flags & ANY_CASE ? TO_LOWER((byte)(c)) : (byte)(c))

/* Reads the bracket expression after its "[". Gives its end, or null if it has none. */
static const char *read_bracket(const char *p, int c, int flags, int *matches) {
  int negated = *p == '!' || *p == '^', found = 0;
  p += negated;
  for (const char *first = p; *p != ']' || p == first;) {
    if (*p == '[' && (p[1] == ':' || p[1] == '=' || p[1] == '.')) {
      size_t length;
      const char *ranges = p[1] == ':' ? class_ranges(p + 2, &length) : NULL;
      if (!ranges)
        __lutra_refuse("this class in a pattern");
      found |= in_ranges(ranges, c), p += 2 + length;
      continue;
    }
    p += *p == '\\' && !(flags & NO_ESCAPE);
    if (!*p)
      return NULL;
    int low = FOLDED(*p), high = low;
    if (*++p == '-' && p[1] != ']') {
      p += 1 + (p[1] == '\\' && !(flags & NO_ESCAPE));
      if (!*p || *p == '[')
        __lutra_refuse("this range in a pattern");
      high = FOLDED(*p), p++;
    }
    found |= (FOLDED(c) >= low) & (FOLDED(c) <= high);
  }
  *matches = found != negated;
  return p + 1;
}

/* Whether only the same character in a pattern matches that at text. */
static int is_special(const char *text, const char *start, int flags) {
  return !*text || *text == '/' && flags & BY_PATH || *text == '.' && flags & BY_PERIOD && (text == start || flags & BY_PATH && text[-1] == '/');
}

static int matches(const char *p, const char *text, const char *start, int flags) {
  for (; *p; text++) {
    const char *end;
    int found;
    if (*p == '*') {
      if (*text == '.' && is_special(text, start, flags))
        return 0;
      while (*p == '*')
        p++;
      for (; !matches(p, text, start, flags); text++)
        if (is_special(text, start, flags))
          return 0;
      return 1;
    }
    if (*p == '?') {
      found = !is_special(text, start, flags), p++;
    } else if (*p == '[' && (end = read_bracket(p + 1, (byte)*text, flags, &found))) {
      found = found && !is_special(text, start, flags), p = end;
    } else {
      p += *p == '\\' && !(flags & NO_ESCAPE);
      found = *p && FOLDED(*p) == FOLDED(*text), p++;
    }
    if (!found)
      return 0;
  }
  return !*text || *text == '/' && flags & LEADING_DIRECTORY;
}

int __lutra_fnmatch(const char *pattern, const char *text, int flags) {
  IN_C_LOCALE();
  if (flags >= 2 * ANY_CASE)
    __lutra_refuse("FNM_EXTMATCH");
  return matches(pattern, text, text, flags) ? 0 : NO_MATCH;
}

int fnmatch(const char *pattern, const char *text, int flags) { return __lutra_fnmatch(pattern, text, flags); }
