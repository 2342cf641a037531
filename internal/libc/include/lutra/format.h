/* What the printf family shares. */
#ifndef _LUTRA_FORMAT_H
#define _LUTRA_FORMAT_H 1
#include <lutra/errors.h>
#include <lutra/model.h>

typedef __builtin_va_list va_list;
struct _IO_FILE;

/* Where text goes: to a stream, to a buffer, or with neither nowhere. Text
   that goes nowhere is only counted, and then nothing forks. */
struct sink {
  struct _IO_FILE *stream;
  char *buffer;
  size_t room; /* in the buffer, not counting its terminator */
  u64 count;
  int failed;
  int may_overflow;
};

#define IS_COUNTING(sink) (!(sink)->stream && !(sink)->buffer)

/* One conversion. The precision is negative if there is none. */
struct conversion {
  int left, zeros, alternate;
  int sign; /* what comes before a positive number: '+', ' ' or 0 */
  int width, precision;
  int letter;
};

int __lutra_format(struct sink *, const char *, va_list);
int __lutra_vfprintf(struct _IO_FILE *, const char *, va_list);
int __lutra_fprintf(struct _IO_FILE *, const char *, ...);
int __lutra_vsnprintf(char *, size_t, const char *, va_list);
int __lutra_vasprintf(char **, const char *, va_list);
void __lutra_emit(struct sink *, const char *, size_t);
void __lutra_repeat(struct sink *, int c, size_t);
void __lutra_count_unknown(struct sink *);

/* Emits what comes before a body of that length: spaces, the prefix, zeros.
   Gives how many spaces must follow it. */
size_t __lutra_open_field(struct sink *, struct conversion *, const char *prefix, size_t prefix_length, size_t body);

void __lutra_format_float(struct sink *, struct conversion *, u64 bits, int extended, unsigned top);

#define STARTS_WITH_STRING(format) ((format)[0] == '%' && (format)[1] == 's')

/* Faults unless the argument after last points to a character. */
#define REQUIRE_STRING_AFTER(last)                           \
  do {                                                       \
    va_list rest;                                            \
    __builtin_va_start(rest, last);                          \
    (void)*__builtin_va_arg(rest, const volatile char *);    \
    __builtin_va_end(rest);                                  \
  } while (0)

/* Runs call, which uses the name arguments, and returns its result. */
#define WITH_ARGUMENTS(last, call)       \
  va_list arguments;                     \
  __builtin_va_start(arguments, last);   \
  int result = call;                     \
  __builtin_va_end(arguments);           \
  return result
#endif
