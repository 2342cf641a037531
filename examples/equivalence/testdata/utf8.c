#include <stddef.h>

/* Each function returns the length of the UTF-8 sequence that starts s, or 0 if that is not valid. */

/* By the definition: decode, and then look at the code point. */
int by_decoding(const unsigned char *s, size_t size) {
  static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
  if (size == 0)
    return 0;
  unsigned ones = 0;
  while (ones < 8 && s[0] & 0x80 >> ones)
    ones++;
  if (ones == 0)
    return 1;
  if (ones == 1 || ones > 4 || ones > size)
    return 0;
  unsigned point = s[0] & 0x7f >> ones;
  for (unsigned i = 1; i < ones; i++) {
    if (s[i] >> 6 != 2)
      return 0;
    point = point << 6 | (s[i] & 0x3f);
  }
  return point < least[ones] || point > 0x10ffff || point >> 11 == 0x1b ? 0 : ones;
}

/* By the ranges of the first two bytes. */
static int by_ranges(const unsigned char *s, size_t size, unsigned last_after_ed) {
  if (size == 0 || s[0] < 0x80)
    return size > 0;
  size_t length = s[0] < 0xe0 ? 2 : s[0] < 0xf0 ? 3 : 4;
  if (s[0] < 0xc2 || s[0] > 0xf4 || size < length)
    return 0;
  unsigned low = s[0] == 0xe0 ? 0xa0 : s[0] == 0xf0 ? 0x90 : 0x80;
  unsigned high = s[0] == 0xed ? last_after_ed : s[0] == 0xf4 ? 0x8f : 0xbf;
  for (size_t i = 1; i < length; i++, low = 0x80, high = 0xbf)
    if (s[i] < low || s[i] > high)
      return 0;
  return length;
}

int strict(const unsigned char *s, size_t size) { return by_ranges(s, size, 0x9f); }

/* This one lets surrogates pass. */
int lax(const unsigned char *s, size_t size) { return by_ranges(s, size, 0xbf); }
