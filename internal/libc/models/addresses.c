/* Addresses of the Internet, as text, and the messages of the resolver. */
#include <lutra/errors.h>
#include <lutra/model.h>

enum { FOUR = 2, SIX = 10 };

static int parse_four(const char *text, byte *to) {
  for (int part = 0; part < 4; part++) {
    if (!IS_DIGIT(*text) || *text == '0' && IS_DIGIT(text[1]))
      return 0;
    unsigned value = 0;
    for (int digits = 0; digits < 3 && IS_DIGIT(*text); digits++)
      value = 10 * value + *text++ - '0';
    if (value > 255 || *text++ != (part < 3 ? '.' : 0))
      return 0;
    to[part] = value;
  }
  return 1;
}

static unsigned digit_value(int c) { return SELECT(IS_DIGIT(c), c - '0', SELECT(IN_RANGE(c | 32, 'a', 'f'), (c | 32) - 'a' + 10, 99)); }

static int parse_six(const char *text, byte *to) {
  int size = 0, gap = -1;
  if (*text == ':' && *++text != ':')
    return 0;
  while (*text) {
    if (*text == ':') {
      if (gap >= 0)
        return 0;
      gap = size, text++;
      continue;
    }
    unsigned value = 0, digits = 0;
    for (; digits < 4 && digit_value(text[digits]) < 16; digits++)
      value = 16 * value + digit_value(text[digits]);
    if (text[digits] == '.') {
      if (size > 12 || !parse_four(text, to + size))
        return 0;
      size += 4;
      break;
    }
    text += digits;
    if (!digits || size == 16 || *text && (*text++ != ':' || !*text))
      return 0;
    to[size++] = value >> 8, to[size++] = value;
  }
  if (gap < 0 || size == 16)
    return gap < 0 && size == 16;
  __lutra_copy(to + 16 - (size - gap), to + gap, size - gap);
  __lutra_fill(to + gap, 0, 16 - size);
  return 1;
}

int __lutra_parse_address(int family, const char *text, void *to) {
  byte bytes[16];
  if (family != FOUR && family != SIX)
    return FAIL(EAFNOSUPPORT);
  if (!(family == FOUR ? parse_four(text, bytes) : parse_six(text, bytes)))
    return 0;
  __lutra_copy(to, bytes, family == FOUR ? 4 : 16);
  return 1;
}

static char *put_number(char *to, unsigned value, unsigned base) {
  if (value >= base)
    to = put_number(to, value / base, base);
  *to = "0123456789abcdef"[value % base];
  return to + 1;
}

static char *put_four(char *to, const byte *address) {
  for (int i = 0; i < 4; i++) {
    to = put_number(to, address[i], 10);
    *to++ = '.';
  }
  return to - 1;
}

static char *put_six(char *to, const byte *address) {
  unsigned words[8];
  int gap = -1, longest = 1;
  for (int i = 0, run = 0; i < 8; i++) {
    words[i] = address[2 * i] << 8 | address[2 * i + 1];
    run = words[i] ? 0 : run + 1;
    if (run > longest)
      longest = run, gap = i + 1 - run;
  }
  for (int i = 0; i < 8; i++) {
    if (i == gap) {
      *to++ = ':';
      if ((i += longest) == 8)
        return *to++ = ':', to;
    }
    if (i)
      *to++ = ':';
    if (i == 6 && gap == 0 && (longest == 6 || longest == 5 && words[5] == 0xffff))
      return put_four(to, address + 12);
    to = put_number(to, words[i], 16);
  }
  return to;
}

const char *__lutra_format_address(int family, const void *address, char *to, unsigned room) {
  char text[48];
  if (family != FOUR && family != SIX && FAIL(EAFNOSUPPORT))
    return NULL;
  char *end = family == FOUR ? put_four(text, address) : put_six(text, address);
  *end++ = 0;
  if (end - text > room && FAIL(ENOSPC))
    return NULL;
  __lutra_copy(to, text, end - text);
  return to;
}

int inet_pton(int family, const char *text, void *to) { return __lutra_parse_address(family, text, to); }
const char *inet_ntop(int family, const void *address, char *to, unsigned room) { return __lutra_format_address(family, address, to, room); }

struct in_addr { unsigned s_addr; };

char *inet_ntoa(struct in_addr address) {
  static _Thread_local char text[18];
  *put_four(text, (const byte *)&address) = 0;
  return text;
}

/* The old forms: up to four numbers as in C, of which the last fills the bytes that are left. */
static int parse_loosely(const char *text, unsigned *to) {
  unsigned address = 0;
  for (int part = 0;; part++, text++) {
    if (!IS_DIGIT(*text))
      return 0;
    unsigned base = *text != '0' ? 10 : (text[1] | 32) == 'x' && digit_value(text[2]) < 16 ? (text += 2, 16) : 8;
    u64 value = 0;
    for (; digit_value(*text) < base; text++)
      if ((value = base * value + digit_value(*text)) >> 32)
        return 0;
    if (*text != '.') {
      if (*text && !IS_SPACE(*text) || value > 0xffffffff >> 8 * part)
        return 0;
      *to = __builtin_bswap32(address | value);
      return 1;
    }
    if (part == 3 || value > 255)
      return 0;
    address |= value << 8 * (3 - part);
  }
}

int inet_aton(const char *text, unsigned *to) { return parse_loosely(text, to ? to : &(unsigned){0}); }

unsigned inet_addr(const char *text) {
  unsigned address;
  return parse_loosely(text, &address) ? address : -1;
}

const char *gai_strerror(int code) {
  static const char *const messages[] = {
      "Bad value for ai_flags", "Name or service not known", "Temporary failure in name resolution",
      "Non-recoverable failure in name resolution", "No address associated with hostname", "ai_family not supported",
      "ai_socktype not supported", "Servname not supported for ai_socktype", "Address family for hostname not supported",
      "Memory allocation failure", "System error",
  };
  __lutra_premise(CHOICES_PREMISE); /* glibc has further codes */
  return IN_RANGE(code, -11, -1) ? messages[__lutra_split(-1 - code)] : "Unknown error";
}

/* A look-up fails only as a system call does, and the reason is then that it may be tried again. */
int *__h_errno_location(void) {
  static _Thread_local int reason = 2;
  __lutra_premise(SYSTEM_PREMISE);
  return &reason;
}
