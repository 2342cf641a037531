/* What the headers of glibc 2.38 and later call strtol and its kin. */
#include <lutra/scan.h>

/* These also take "0b" as a prefix, which the others stop in. */
static u64 parse(const char *s, char **end, int base, int bits, int is_signed) {
  char *stop = (char *)s;
  u64 value = __lutra_parse_integer(s, &stop, base, bits, is_signed);
  if ((base == 0 || base == 2) && (value == 0) & (stop != s) & ((*stop | 32) == 'b'))
    __lutra_refuse("a number with a binary prefix");
  if (end)
    *end = stop;
  return value;
}

#define PARSER(name, type) \
  type __isoc23_##name(const char *s, char **end, int base) { return parse(s, end, base, 8 * sizeof(type), (type)-1 < 0); }

PARSER(strtol, long)
PARSER(strtoul, unsigned long)
PARSER(strtoll, long long)
PARSER(strtoull, u64)
PARSER(strtoimax, __INT64_TYPE__)
PARSER(strtoumax, __UINT64_TYPE__)
