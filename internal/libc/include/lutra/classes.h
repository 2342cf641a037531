/* The classes of characters in a bracket expression, in the C locale. */
#ifndef _LUTRA_CLASSES_H
#define _LUTRA_CLASSES_H 1
#include <lutra/string.h>

/* The ranges of the class whose name and ":]" start at name, as pairs of bounds, or null. A
   zero cannot be a bound, and no pattern is matched against one. */
static const char *class_ranges(const char *name, size_t *length) {
  static const char *const classes[][2] = {
      {"alnum:]", "09AZaz"}, {"alpha:]", "AZaz"}, {"blank:]", "  \t\t"}, {"cntrl:]", "\1\37\177\177"},
      {"digit:]", "09"},     {"graph:]", "!~"},   {"lower:]", "az"},     {"print:]", " ~"},
      {"punct:]", "!/:@[`{~"}, {"space:]", "\t\r  "}, {"upper:]", "AZ"}, {"xdigit:]", "09AFaf"},
  };
  for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
    if (!__lutra_strncmp(name, classes[i][0], *length = __lutra_strlen(classes[i][0])))
      return classes[i][1];
  return NULL;
}

static int in_ranges(const char *ranges, int c) {
  int found = 0;
  for (; *ranges; ranges += 2)
    found |= IN_RANGE(c, ranges[0], ranges[1]);
  return found;
}
#endif
