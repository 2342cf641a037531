/* Parsing integers. The value, the end and errno are each one term. */
#include <lutra/scan.h>

/* A multiplication by each possible constant is far cheaper for a solver than
   one by a choice of them. */
static u64 shift_in(u64 value, unsigned radix, unsigned digit) {
  if (__lutra_is_concrete(radix))
    return value * radix + digit;
  return SELECT(radix == 10, value * 10, SELECT(radix == 8, value << 3, value << 4)) + digit;
}

static u64 cutoff(unsigned radix) {
  if (__lutra_is_concrete(radix))
    return ~0ULL / radix;
  return SELECT(radix == 10, ~0ULL / 10, SELECT(radix == 8, ~0ULL >> 3, ~0ULL >> 4));
}

/* Parses a number for a type of that many bits. */
u64 __lutra_parse_integer(const char *s, char **end, int base, int bits, int is_signed) {
  if ((base != 0) & !IN_RANGE(base, 2, 36)) {
    __lutra_errno = EINVAL;
    return 0;
  }
  base = __lutra_split(base);
  unsigned radix = base ? base : 10, widest = base ? base : 16;
  u64 value = 0, bound = 0; /* no value so far is above the bound */
  size_t length = 0;
  int live = 1, leading = 1, negative = 0, started = 0, after_zero = 0, overflow = 0;
  for (size_t i = 0; __lutra_may(live); i++) {
    int c = BYTE_IF(live, s + i);
    int space = leading & IS_SPACE(c), sign = leading & ((c == '+') | (c == '-'));
    int marker = after_zero & ((c | 32) == 'x');
    negative |= leading & (c == '-');
    if (widest == 16)
      after_zero = live & !started & (c == '0');
    if (base == 0)
      radix = SELECT(marker, 16u, SELECT(after_zero, 8u, radix));

    unsigned digit = c - '0';
    if (widest > 10)
      digit = SELECT(IS_DIGIT(c), digit, SELECT(IN_RANGE(c | 32, 'a', 'z'), (c | 32) - 'a' + 10u, 36u));
    int counts = live & (digit < radix);
    u64 next = shift_in(value, radix, digit);
    if (bound >= ~0ULL / widest) {
      overflow |= counts & ((value > cutoff(radix)) | (next < digit));
      bound = ~0ULL;
    } else {
      bound = bound * widest + widest - 1;
    }
    value = SELECT(counts, next, value);
    length = SELECT(counts, i + 1, length);
    started |= counts;
    leading = space;
    live = space | sign | marker | counts;
  }
  if (end)
    *end = (char *)s + length;

  u64 most = ~0ULL >> 64 - bits + is_signed;
  if (bound < most)
    return SELECT(negative, -value, value);
  most += negative & is_signed;
  overflow |= value > most;
  __lutra_errno = SELECT(overflow, ERANGE, __lutra_errno);
  return SELECT(overflow, most, SELECT(negative, -value, value));
}

#define PARSER(name, type)                                                           \
  type name(const char *s, char **end, int base) {                                   \
    return __lutra_parse_integer(s, end, base, 8 * sizeof(type), (type)-1 < 0);      \
  }

PARSER(strtol, long)
PARSER(strtoul, unsigned long)
PARSER(strtoll, long long)
PARSER(strtoull, u64)
PARSER(strtoq, long long)
PARSER(strtouq, u64)
PARSER(strtoimax, __INT64_TYPE__)
PARSER(strtoumax, __UINT64_TYPE__)

int atoi(const char *s) { return __lutra_parse_integer(s, NULL, 10, 8 * sizeof(long), 1); }
long atol(const char *s) { return __lutra_parse_integer(s, NULL, 10, 8 * sizeof(long), 1); }
long long atoll(const char *s) { return __lutra_parse_integer(s, NULL, 10, 64, 1); }
