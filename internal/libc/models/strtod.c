/* Parsing floating-point numbers. This forks on a number's shape and exponent.
   A short decimal is then one term; any other has a path for each value. */
#include <lutra/floats.h>
#include <lutra/scan.h>

static size_t length_of_word(const char *s, const char *word) {
  size_t n = 0;
  int same = 1;
  for (; word[n]; n++)
    same &= (BYTE_IF(same, s + n) | 32) == word[n];
  return same ? n : 0;
}

static void store_special(int is_nan, u64 payload, enum precision precision, void *to) {
  u64 quiet = 1ULL << precision - 2, fraction = is_nan ? quiet | payload & quiet - 1 : 0;
  if (precision == SINGLE) {
    *(unsigned *)to = FLOAT_INFINITE | fraction;
  } else if (precision == DOUBLE) {
    *(u64 *)to = INFINITE | fraction;
  } else {
    ((union extended *)to)->significand = SIGN | fraction;
    ((union extended *)to)->top = 0x7fff;
  }
}

/* Gives the end of an infinity or a NaN, or s if there is neither. */
static const char *parse_special(const char *s, enum precision precision, void *to) {
  if (length_of_word(s, "inf")) {
    store_special(0, 0, precision, to);
    return s + 3 + length_of_word(s + 3, "inity");
  }
  if (!length_of_word(s, "nan"))
    return s;
  s += 3;
  u64 payload = 0;
  if (*s == '(') {
    const char *close = s + 1;
    while (IS_DIGIT(*close) | IN_RANGE(*close | 32, 'a', 'z') | (*close == '_'))
      close++;
    if (*close == ')') {
      char *end;
      payload = __lutra_parse_integer(s + 1, &end, 0, 64, 0);
      payload = SELECT(end == close, payload, 0ULL);
      s = close + 1;
    }
  }
  store_special(1, payload, precision, to);
  return s;
}

static const char *parse_exponent(const char *s, int letter, long long *exponent) {
  if ((*s | 32) != letter)
    return s;
  const char *at = s + 1;
  int negative = *at == '-';
  if (negative | (*at == '+'))
    at++;
  if (!IS_DIGIT(*at))
    return s;
  int n = 0;
  for (; IS_DIGIT(*at); at++)
    n = SELECT(n < 100000000, n * 10 + *at - '0', n);
  *exponent = (int)__lutra_split((unsigned)SELECT(negative, -n, n));
  return at;
}

/* When the digits and the power of ten are both exact in the type, one
   operation on them rounds correctly. */
static int store_short(const char *s, size_t length, size_t digits, long long exponent, enum precision precision,
                       void *to) {
  int single = precision == SINGLE, magnitude = exponent < 0 ? -exponent : exponent;
  if (precision == EXTENDED || digits > (single ? 7 : 15) || magnitude > (single ? 10 : 22))
    return 0;
  long long whole = 0;
  for (size_t i = 0; i < length; i++)
    if (s[i] != '.')
      whole = whole * 10 + (s[i] - '0');
  double power = 1;
  while (magnitude--)
    power *= 10;
  if (single)
    *(float *)to = exponent < 0 ? (float)whole / (float)power : exponent ? (float)whole * (float)power : whole;
  else
    *(double *)to = exponent < 0 ? whole / power : exponent ? whole * power : whole;
  return 1;
}

static const char *parse_finite(const char *s, unsigned radix, enum precision precision, void *to) {
  size_t length = 0, fraction = 0;
  while (IS_DIGIT_IN(radix, s[length]))
    length++;
  size_t digits = length;
  if (s[length] == '.')
    for (length++; IS_DIGIT_IN(radix, s[length]); length++)
      fraction++;
  if ((digits += fraction) == 0)
    return s;
  long long exponent = 0;
  const char *end = parse_exponent(s + length, radix == 16 ? 'p' : 'e', &exponent);
  exponent -= (long long)fraction * (radix == 16 ? 4 : 1);
  if (radix == 16 || !store_short(s, length, digits, exponent, precision, to))
    __lutra_round_digits(s, length, radix, exponent, precision, to);
  return end;
}

void __lutra_parse_float(const char *s, char **end, enum precision precision, void *to) {
  size_t size = precision == SINGLE ? 4 : precision == DOUBLE ? 8 : 10;
  union extended result;
  if (precision > EXTENDED)
    __lutra_refuse("a long double of 128 bits");
  IN_C_LOCALE(); /* for the radix character */
  __lutra_fill(&result, 0, sizeof result);
  const char *at = s;
  while (IS_SPACE(*at))
    at++;
  int negative = *at == '-';
  if (negative | (*at == '+'))
    at++;
  const char *after = at;
  if (length_of_word(at, "0x") && *at == '0' && (after = parse_finite(at + 2, 16, precision, &result)) == at + 2)
    after = at;
  if (after == at)
    after = parse_finite(at, 10, precision, &result);
  if (after == at)
    after = parse_special(at, precision, &result);
  if (after == at)
    after = s;
  else if (__lutra_may(negative))
    ((byte *)&result)[size - 1] |= negative << 7;
  __lutra_copy(to, &result, size);
  if (end)
    *end = (char *)after;
}

#define PARSE(type, precision, end)                \
  type result = 0;                                 \
  __lutra_parse_float(s, end, precision, &result); \
  return result

struct __locale_struct;

float strtof(const char *s, char **end) { PARSE(float, SINGLE, end); }
double strtod(const char *s, char **end) { PARSE(double, DOUBLE, end); }
long double strtold(const char *s, char **end) { PARSE(long double, LONG_DOUBLE, end); }
float strtof_l(const char *s, char **end, struct __locale_struct *locale) { REQUIRE_BYTES(locale, 1); PARSE(float, SINGLE, end); }
double strtod_l(const char *s, char **end, struct __locale_struct *locale) { REQUIRE_BYTES(locale, 1); PARSE(double, DOUBLE, end); }
long double strtold_l(const char *s, char **end, struct __locale_struct *locale) { REQUIRE_BYTES(locale, 1); PARSE(long double, LONG_DOUBLE, end); }
double atof(const char *s) { PARSE(double, DOUBLE, NULL); }
