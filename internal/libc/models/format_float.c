/* %a, %e, %f and %g, exactly rounded. */
#include <lutra/format.h>

/* The number 0.DIGITS times ten to the point. The last digit is not '0', so
   zero has none. */
struct decimal {
  char *digits;
  int count, point;
};

enum { LIMB = 1000000000 };
enum { LONG_FRACTION = 4096 }; /* glibc keeps a shorter one on its stack */

/* Writes out mantissa times two to the exponent. Halving is done by
   multiplying by five and moving the point. */
static void expand(struct decimal *d, unsigned *limbs, u64 mantissa, int exponent) {
  int n = 0;
  for (; mantissa; mantissa /= LIMB)
    limbs[n++] = mantissa % LIMB;
  for (int left = exponent < 0 ? -exponent : exponent; left > 0;) {
    u64 factor = 1, carry = 0;
    for (; left > 0 && factor < LIMB; left--)
      factor *= exponent < 0 ? 5 : 2;
    for (int i = 0; i < n || carry; i++) {
      carry += i < n ? limbs[i] * factor : (n++, 0);
      limbs[i] = carry % LIMB;
      carry /= LIMB;
    }
  }
  for (int i = 0; i < n; i++)
    for (unsigned limb = limbs[i], k = 1; k <= 9; k++, limb /= 10)
      d->digits[9 * (n - i) - k] = '0' + limb % 10;
  for (d->count = 9 * n; d->count && *d->digits == '0'; d->count--)
    d->digits++;
  d->point = n ? d->count + (exponent < 0 ? exponent : 0) : 1;
  while (d->count && d->digits[d->count - 1] == '0')
    d->count--;
}

/* Keeps that many digits, rounding a tie to even. */
static void round_to(struct decimal *d, long long keep) {
  if (keep >= d->count)
    return;
  int up = 0;
  if (keep >= 0) {
    int next = d->digits[keep], odd = keep > 0 && d->digits[keep - 1] & 1;
    up = next > '5' || next == '5' && (odd || keep + 1 < d->count);
  }
  d->count = keep < 0 ? 0 : keep;
  while (d->count && d->digits[d->count - 1] == (up ? '9' : '0'))
    d->count--;
  if (up && d->count) {
    d->digits[d->count - 1]++;
  } else if (up) {
    d->digits[d->count++] = '1';
    d->point++;
  }
}

/* Emits n digits from the index first, with zeros where the number has none. */
static void emit_digits(struct sink *out, struct decimal *d, int first, int n) {
  int before = first < 0 ? MIN(-first, n) : 0;
  first += before;
  int own = first >= 0 && first < d->count ? MIN(d->count - first, n - before) : 0;
  __lutra_repeat(out, '0', before);
  __lutra_emit(out, d->digits + first, own);
  __lutra_repeat(out, '0', n - before - own);
}

/* Writes an exponent such as "e+05", and gives its length. */
static int write_exponent(char *to, int letter, int exponent, int least_digits) {
  int magnitude = exponent < 0 ? -exponent : exponent, n = 0;
  for (int rest = magnitude; rest || n < least_digits; rest /= 10)
    n++;
  to[0] = letter;
  to[1] = exponent < 0 ? '-' : '+';
  for (int i = n; i > 0; i--, magnitude /= 10)
    to[1 + i] = '0' + magnitude % 10;
  return n + 2;
}

/* Emits whole digits that end before the index point, then the fraction. */
static void emit_number(struct sink *out, struct conversion *how, const char *prefix, struct decimal *d, int point,
                        int fraction, const char *suffix, int suffix_length) {
  int whole = point > 0 ? point : 1, dot = fraction || how->alternate;
  size_t body = (size_t)whole + dot + fraction + suffix_length;
  size_t after = __lutra_open_field(out, how, prefix, __lutra_strlen(prefix), body);
  emit_digits(out, d, point - whole, whole);
  __lutra_emit(out, ".", dot);
  emit_digits(out, d, point, fraction);
  __lutra_emit(out, suffix, suffix_length);
  __lutra_repeat(out, ' ', after);
}

static void format_decimal(struct sink *out, struct conversion *how, const char *sign, u64 mantissa, int exponent) {
  if (!mantissa)
    exponent = 0;
  for (; exponent < 0 && !(mantissa & 1); exponent++)
    mantissa >>= 1;
  int most_limbs = (exponent < 0 ? -exponent : exponent) / 12 + 5;
  unsigned limbs[most_limbs];
  char digits[9 * most_limbs], suffix[8];
  struct decimal d = {digits};
  expand(&d, limbs, mantissa, exponent);

  int style = how->letter | 32, fraction = how->precision < 0 ? 6 : how->precision;
  if (style == 'g') {
    int significant = fraction + !fraction;
    round_to(&d, significant);
    style = d.point > significant || d.point < -3 ? 'e' : 'f';
    fraction = (how->alternate ? significant : d.count) - (style == 'e' ? 1 : d.point);
    fraction = fraction < 0 ? 0 : fraction;
  }
  round_to(&d, (long long)fraction + (style == 'e' ? 1 : d.point));
  if (style == 'f')
    emit_number(out, how, sign, &d, d.point, fraction, "", 0);
  else
    emit_number(out, how, sign, &d, 1, fraction, suffix, write_exponent(suffix, 'E' | how->letter & 32, d.point - 1, 2));
}

/* The mantissa has one hexadecimal digit before the point and places after. */
static void format_hexadecimal(struct sink *out, struct conversion *how, char sign, u64 mantissa, int exponent,
                               int places) {
  exponent = mantissa ? exponent + 4 * places : 0;
  if (how->precision >= 0 && how->precision < places) {
    int dropped = 4 * (places - how->precision);
    u64 half = 1ULL << dropped - 1, rest = mantissa & 2 * half - 1;
    mantissa >>= dropped;
    mantissa += rest > half || rest == half && mantissa & 1;
    places = how->precision;
    if (mantissa >> 4 * places > 15)
      mantissa >>= 4, exponent += 4;
  }
  int lower = how->letter & 32;
  char digits[16], suffix[8], prefix[] = {sign, '0', 'X' | lower, 0};
  struct decimal d = {digits, places + 1};
  for (int i = places; i >= 0; i--, mantissa >>= 4)
    digits[i] = "0123456789ABCDEF"[mantissa & 15] | lower;
  while (d.count > 1 && digits[d.count - 1] == '0')
    d.count--;
  emit_number(out, how, prefix + !sign, &d, 1, how->precision < 0 ? d.count - 1 : how->precision, suffix,
              write_exponent(suffix, 'P' | lower, exponent, 1));
}

/* The number is a double in bits, or the two parts of an extended one. */
void __lutra_format_float(struct sink *out, struct conversion *how, u64 bits, int extended, unsigned top) {
  if (!IS_COUNTING(out))
    IN_C_LOCALE(); /* for the radix character */
  int known = __lutra_is_concrete(bits) && __lutra_is_concrete(top) && __lutra_is_concrete(how->precision);
  if (IS_COUNTING(out) && !known) {
    out->count += SELECT(how->width > 0, (unsigned)how->width, 1u);
    __lutra_count_unknown(out);
    return;
  }
  if (__lutra_may(how->precision > LONG_FRACTION))
    __lutra_premise(ALLOCATIONS_PREMISE);
  bits = __lutra_pin(bits);
  top = __lutra_pin(top);
  how->precision = __lutra_split((unsigned)how->precision);
  how->letter = __lutra_split(how->letter);

  int negative = extended ? top >> 15 : bits >> 63, biased = extended ? top & 0x7fff : bits >> 52 & 0x7ff;
  char sign[] = {negative ? '-' : how->sign, 0};
  u64 mantissa = extended ? bits : bits << 12 >> 12;
  if (biased == (extended ? 0x7fff : 0x7ff)) {
    how->zeros = 0;
    size_t after = __lutra_open_field(out, how, sign, *sign != 0, 3);
    __lutra_emit(out, &"INFNANinfnan"[(mantissa << 1 ? 3 : 0) + (how->letter & 32 ? 6 : 0)], 3);
    __lutra_repeat(out, ' ', after);
    return;
  }
  if (!extended && biased)
    mantissa |= 1ULL << 52;
  int exponent = biased + !biased - (extended ? 16383 + 63 : 1023 + 52);
  if ((how->letter | 32) == 'a')
    format_hexadecimal(out, how, *sign, mantissa, exponent, extended ? 15 : 13);
  else
    format_decimal(out, how, sign, mantissa, exponent);
}
