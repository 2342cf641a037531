/* What the scanf family and the parsers of numbers share. */
#ifndef _LUTRA_SCAN_H
#define _LUTRA_SCAN_H 1
#include <lutra/errors.h>
#include <lutra/model.h>

/* Where text comes from: a stream, or else a string. */
struct source {
  const char *text;
  struct _IO_FILE *stream;
  int c23; /* %i takes a binary prefix */
  size_t count;
  int ended;
};

int __lutra_scan(struct source *, const char *format, __builtin_va_list);
u64 __lutra_parse_integer(const char *, char **end, int base, int bits, int is_signed);

/* A floating type, by the number of bits in its significand. */
enum precision { SINGLE = 24, DOUBLE = 53, EXTENDED = 64, LONG_DOUBLE = __LDBL_MANT_DIG__ };

/* Both store a number of that precision at to. */
void __lutra_parse_float(const char *, char **end, enum precision, void *to);
void __lutra_round_digits(const char *digits, size_t length, unsigned radix, long long exponent, enum precision,
                          void *to);

int __lutra_read_length(const char **at);
void __lutra_store_integer(void *to, int size, u64 value);

#define IS_HEX_LETTER(c) IN_RANGE((c) | 32, 'a', 'f')
#define IS_DIGIT_IN(radix, c) (IS_DIGIT(c) | ((radix) == 16) & IS_HEX_LETTER(c))
#endif
