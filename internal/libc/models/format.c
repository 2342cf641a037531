/* The formatting behind the printf family. */
#include <lutra/format.h>
#include <lutra/string.h>

int __lutra_put(struct _IO_FILE *, const void *, size_t);
int __lutra_read_length(const char **);
void __lutra_store_integer(void *, int, u64);

#define EXCESS(a, b) SELECT((size_t)(a) > (b), (size_t)(a) - (b), (size_t)0)

void __lutra_emit(struct sink *out, const char *text, size_t n) {
  if (!IS_COUNTING(out) && (n = __lutra_split(n))) {
    if (out->stream)
      out->failed |= __lutra_put(out->stream, text, n);
    else
      __lutra_copy(out->buffer + out->count, text, MIN(n, EXCESS(out->room, out->count)));
  }
  out->count += n;
}

void __lutra_repeat(struct sink *out, int c, size_t n) {
  if (IS_COUNTING(out)) {
    out->count += n;
  } else if (out->buffer) {
    n = __lutra_split(n);
    __lutra_fill(out->buffer + out->count, c, MIN(n, EXCESS(out->room, out->count)));
    out->count += n;
  } else {
    for (char one = c; n > 0; n--)
      __lutra_emit(out, &one, 1);
  }
}

/* Counts text of a length that would be costly to know, as any length. That
   is sound for proofs, and a witness is checked by a run that does know. */
void __lutra_count_unknown(struct sink *out) {
  unsigned any = __lutra_arbitrary();
  out->count += out->may_overflow ? any : any % 8192;
}

size_t __lutra_open_field(struct sink *out, struct conversion *how, const char *prefix, size_t prefix_length,
                          size_t body) {
  size_t padding = EXCESS(how->width, prefix_length + body);
  if (IS_COUNTING(out)) {
    out->count += prefix_length;
    return padding;
  }
  if (how->width && !how->left && !how->zeros)
    __lutra_repeat(out, ' ', padding);
  __lutra_emit(out, prefix, prefix_length);
  if (how->width && !how->left && how->zeros)
    __lutra_repeat(out, '0', padding);
  return how->left ? padding : 0;
}

static void format_text(struct sink *out, struct conversion *how, const char *text, size_t n) {
  how->zeros = 0;
  size_t after = __lutra_open_field(out, how, "", 0, n);
  __lutra_emit(out, text, n);
  __lutra_repeat(out, ' ', after);
}

static void format_string(struct sink *out, struct conversion *how, const char *s) {
  size_t limit = SELECT(how->precision < 0, NO_LIMIT, (size_t)how->precision);
  s = SELECT(s != NULL, s, SELECT(limit < 6, (const char *)"", (const char *)"(null)"));
  format_text(out, how, s, IS_COUNTING(out) ? __lutra_measure(s, limit) : __lutra_strnlen(s, limit));
}

static void format_wide(struct sink *out, struct conversion *how, const int *s, size_t n) {
  IN_C_LOCALE();
  char text[n + 1];
  for (size_t i = 0; i < n; i++)
    if (text[i] = s[i], !IN_RANGE(s[i], 0, 127)) {
      out->failed = FAIL(EILSEQ);
      return;
    }
  format_text(out, how, text, n);
}

/* How many digits value has; zero has none. It is at most most. */
static size_t count_digits(u64 value, unsigned base, u64 most) {
  size_t n = 0;
  if (__lutra_is_concrete(value))
    most = value;
  for (u64 power = 1; most; most /= base, power *= base)
    n += value >= power;
  return n;
}

static void format_integer(struct sink *out, struct conversion *how, u64 value, int negative, u64 most) {
  int letter = how->letter;
  unsigned base = letter == 'o' ? 8 : (letter | 32) == 'x' ? 16 : (letter | 32) == 'b' ? 2 : 10;
  char prefix[] = {SELECT(negative, '-', how->sign), '0', letter};
  size_t has_sign = negative | (how->sign != 0);
  size_t marker = base == 16 || base == 2 ? 2 * (how->alternate & (value != 0)) : 0;
  size_t n = count_digits(value, base, most);
  size_t zeros = EXCESS(SELECT(how->precision < 0, 1, how->precision), n);
  if (base == 8)
    zeros += how->alternate & (zeros == 0);
  how->zeros &= how->precision < 0;
  size_t after = __lutra_open_field(out, how, prefix + !has_sign, has_sign + marker, zeros + n);
  __lutra_repeat(out, '0', zeros);
  if (IS_COUNTING(out)) {
    out->count += n + after;
    return;
  }
  char digits[64];
  n = __lutra_split(n);
  for (size_t i = n; i-- > 0;) {
    /* Narrow division is much cheaper for a solver. */
    int narrow = most >> 32 == 0;
    int digit = narrow ? (unsigned)value % base : value % base;
    value = narrow ? (unsigned)value / base : value / base;
    digits[i] = digit + (base == 16 ? SELECT(digit < 10, '0', letter - 'x' + 'a' - 10) : '0');
  }
  __lutra_emit(out, digits, n);
  __lutra_repeat(out, ' ', after);
}

static void format_pointer(struct sink *out, struct conversion *how, void *p) {
  if (IS_COUNTING(out)) {
    /* The count would depend on where an object lies. */
    format_text(out, how, "", 3);
    __lutra_count_unknown(out);
  } else if (!p) {
    format_text(out, how, "(nil)", 5);
  } else {
    how->letter = 'x';
    how->alternate = 1;
    format_integer(out, how, (size_t)p, 0, NO_LIMIT);
  }
}

/* "%#m" gives the name of errno, or its number if it has none. */
static void format_error(struct sink *out, struct conversion *how) {
  int code = __lutra_errno;
  if (!IS_COUNTING(out))
    __lutra_premise(CALLS_PREMISE); /* OUTPUT_FAILS does not know of this use of errno */
  if (!how->alternate)
    return format_string(out, how, __lutra_strerror(code));
  size_t n;
  const char *name = __lutra_error_name(code, &n);
  if (name)
    format_text(out, how, name, SELECT(how->precision < 0, n, MIN(n, (size_t)how->precision)));
  else
    format_integer(out, how, SELECT(code < 0, -(unsigned)code, (unsigned)code), code < 0, 0xffffffff);
}

/* Reads a width or a precision that is written out; -1 if it is too large. */
static int read_number(const char **at) {
  u64 n = 0;
  for (int digits = 0; IS_DIGIT(**at); digits++) {
    n = n * 10 + (*(*at)++ - '0');
    if (digits >= 9 && n > 0x7fffffff)
      return -1;
  }
  return n;
}

static const char *read_flags(const char *at, struct conversion *how) {
  for (;; at++)
    switch (*at) {
    case '-': how->left = 1; break;
    case '0': how->zeros = 1; break;
    case '#': how->alternate = 1; break;
    case '+': how->sign = '+'; break;
    case ' ': how->sign = how->sign ? how->sign : ' '; break;
    case '\'': case 'I': IN_C_LOCALE(); break;
    default: return at;
    }
}

/* Reads an argument's position, as in "2$"; 0 if there is none. */
static int read_position(const char **at) {
  const char *end = *at;
  int position = IS_DIGIT(*end) ? read_number(&end) : 0;
  if (position <= 0 || *end != '$')
    return 0;
  *at = end + 1;
  return position;
}

#define NEXT(type) __builtin_va_arg(arguments, type)

/* Makes the argument at a position the next. Each takes one slot, whatever its type. */
#define SEEK(position)                   \
  for (int i = 0, n = position; i < n; i++) \
    if (i == 0)                          \
      __builtin_va_copy(arguments, all); \
    else                                 \
      NEXT(u64)

int __lutra_format(struct sink *out, const char *at, va_list all) {
  va_list arguments;
  __builtin_va_copy(arguments, all);
  while (!out->failed) {
    size_t n = 0;
    while ((at[n] != '%') & (at[n] != 0))
      n++;
    __lutra_emit(out, at, n);
    if (!at[n])
      break;

    struct conversion how = {.precision = -1};
    at += n + 1;
    int position = read_position(&at);
    at = read_flags(at, &how);
    if (*at == '*') {
      at++;
      SEEK(read_position(&at));
      int width = NEXT(int);
      how.left |= width < 0;
      how.width = SELECT(width < 0, -width, width);
    } else if ((how.width = read_number(&at)) < 0) {
      return FAIL(EOVERFLOW);
    }
    if (*at == '.') {
      if (*++at == '*') {
        at++;
        SEEK(read_position(&at));
        how.precision = NEXT(int);
      } else if ((how.precision = read_number(&at)) < 0) {
        return FAIL(EOVERFLOW);
      }
    }
    int vast = ((unsigned)how.width > 64) | (how.precision > 64);
    if (__lutra_may(vast)) {
      out->may_overflow = 1;
      if (!IS_COUNTING(out) && vast) {
        how.width = __lutra_pin((unsigned)how.width);
        how.precision = __lutra_pin((unsigned)how.precision);
      }
    }
    int size = __lutra_read_length(&at);
    SEEK(position);

    switch (how.letter = *at++) {
    case 'd': case 'i': case 'u': case 'o': case 'x': case 'X': case 'b': case 'B': {
      u64 most = size >= 8 ? ~0ULL : size == 1 ? 0xff : size == 2 ? 0xffff : 0xffffffff;
      u64 value = (size >= 8 ? NEXT(u64) : NEXT(unsigned)) & most;
      int negative = 0;
      how.letter = __lutra_split(how.letter);
      if (how.letter == 'd' || how.letter == 'i')
        negative = value > most >> 1;
      else
        how.sign = 0;
      format_integer(out, &how, SELECT(negative, -value & most, value), negative, most);
      break;
    }
    case 'c': case 'C': {
      int c = NEXT(int);
      if (size >= 4 || how.letter == 'C')
        format_wide(out, &how, &c, 1);
      else
        format_text(out, &how, (char *)&c, 1);
      break;
    }
    case 's': case 'S': {
      const void *s = NEXT(const void *);
      if ((size >= 4 || how.letter == 'S') && s) {
        for (n = 0; n < (unsigned)how.precision && ((const int *)s)[n];)
          n++;
        format_wide(out, &how, s, n);
      } else {
        format_string(out, &how, s);
      }
      break;
    }
    case 'a': case 'A': case 'e': case 'E': case 'f': case 'F': case 'g': case 'G': {
      union {
        double plain;
        long double extended;
        struct { u64 bits; unsigned short top; } parts;
      } number;
      int is_x87 = size == 9 && __LDBL_MANT_DIG__ == 64;
      if (is_x87)
        number.extended = NEXT(long double);
      else if (size == 9)
        number.plain = NEXT(long double);
      else
        number.plain = NEXT(double);
      __lutra_format_float(out, &how, number.parts.bits, is_x87, is_x87 ? number.parts.top : 0);
      break;
    }
    case 'p': format_pointer(out, &how, NEXT(void *)); break;
    case 'n': __lutra_store_integer(NEXT(void *), size, out->count); break;
    case 'm': format_error(out, &how); break;
    case '%': __lutra_emit(out, "%", 1); break;
    case 0: return FAIL(EINVAL);
    default: __lutra_refuse("an unknown conversion of printf");
    }
  }
  __builtin_va_copy(all, arguments); /* where a va_list is an array, the caller's is used up */
  if (out->failed)
    return -1;
  if (!out->may_overflow)
    return out->count;
  int overflows = out->count > 0x7fffffff;
  __lutra_errno = SELECT(overflows, EOVERFLOW, __lutra_errno);
  return SELECT(overflows, -1, (int)out->count);
}
