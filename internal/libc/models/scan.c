/* The parsing behind the scanf family. A conversion forks on how many
   characters it takes, and not on what they are. */
#include <lutra/scan.h>

void *realloc(void *, size_t);
int __lutra_getc(struct _IO_FILE *), __lutra_ungetc(int, struct _IO_FILE *);

enum { EOF = -1, LONGEST_NUMBER = 512 };
enum outcome { MATCHED, MISMATCH, NO_INPUT };

static int get(struct source *in) {
  int c = in->ended ? EOF : in->stream ? __lutra_getc(in->stream) : in->text[in->count] ? (byte)in->text[in->count] : EOF;
  if (c == EOF) {
    in->ended = 1;
    return EOF;
  }
  in->count++;
  return c;
}

static void unget(struct source *in, int c) {
  if (c == EOF)
    return;
  in->count--;
  if (in->stream)
    __lutra_ungetc(c, in->stream);
}

static void skip_spaces(struct source *in) {
  int c;
  do
    c = get(in);
  while (IS_SPACE(c));
  unget(in, c);
}

/* The text of a number so far, and the character after it if that has been read. */
struct field {
  struct source *in;
  size_t width, length;
  int next, has_next;
  char text[LONGEST_NUMBER + 1];
};

static int peek(struct field *f) {
  if (!f->has_next)
    f->next = f->length < f->width ? get(f->in) : EOF;
  f->has_next = 1;
  return f->next;
}

/* Takes the character that was peeked at, if it is wanted. */
static int take(struct field *f, int wanted) {
  if (!wanted)
    return 0;
  if (f->length == LONGEST_NUMBER)
    __lutra_refuse("scanning a number of more than 512 characters");
  f->text[f->length++] = f->next;
  f->has_next = 0;
  return 1;
}

#define TAKE_LETTER(f, letter) take(f, (peek(f) | 32) == (letter))
#define TAKE_SIGN(f) take(f, (peek(f) == '+') | (peek(f) == '-'))

static int take_word(struct field *f, const char *word) {
  for (; *word; word++)
    if (!TAKE_LETTER(f, *word)) {
      f->has_next = 0; /* glibc does not give back the character that spoils a word */
      return 0;
    }
  return 1;
}

static int take_integer(struct field *f, int base) {
  int digits = 0;
  TAKE_SIGN(f);
  if ((base == 0 || base == 16) && take(f, peek(f) == '0')) {
    if (base == 0 && f->in->c23 && TAKE_LETTER(f, 'b'))
      __lutra_refuse("a number with a binary prefix");
    digits = 1;
    base = TAKE_LETTER(f, 'x') ? 16 : base ? base : 8;
  }
  while (take(f, base == 8 ? IN_RANGE(peek(f), '0', '7') : IS_DIGIT_IN(base, peek(f))))
    digits = 1;
  return digits;
}

static int take_float(struct field *f) {
  TAKE_SIGN(f);
  if ((peek(f) | 32) == 'n')
    return take_word(f, "nan");
  if ((peek(f) | 32) == 'i')
    return take_word(f, "inf") && ((peek(f) | 32) != 'i' || take_word(f, "inity"));
  int radix = 10, digits = take(f, peek(f) == '0');
  if (digits && f->width - f->length > 1 && TAKE_LETTER(f, 'x'))
    radix = 16, digits = 0;
  while (take(f, IS_DIGIT_IN(radix, peek(f))))
    digits = 1;
  int point = take(f, peek(f) == '.');
  while (point && take(f, IS_DIGIT_IN(radix, peek(f))))
    digits = 1;
  if (digits && TAKE_LETTER(f, radix == 16 ? 'p' : 'e')) {
    TAKE_SIGN(f);
    while (take(f, IS_DIGIT(peek(f)))) {
    }
  }
  return digits || radix == 16 && point;
}

static enum outcome scan_number(struct source *in, int letter, size_t width, int size, void *to, int store) {
  struct field f;
  f.in = in, f.width = width, f.length = f.has_next = 0;
  if (peek(&f) == EOF)
    return NO_INPUT;
  int is_float = letter == 'a' || IN_RANGE(letter, 'e', 'g');
  int base = letter == 'i' ? 0 : letter == 'o' ? 8 : letter == 'x' ? 16 : 10;
  int found = is_float ? take_float(&f) : take_integer(&f, base);
  if (f.has_next)
    unget(in, f.next);
  f.text[f.length] = 0;
  if (!found)
    return MISMATCH;
  if (is_float) {
    u64 ignored[2];
    __lutra_parse_float(f.text, NULL, size == 9 ? LONG_DOUBLE : size >= 4 ? DOUBLE : SINGLE, store ? to : ignored);
    return MATCHED;
  }
  u64 value = __lutra_parse_integer(f.text, NULL, base, size >= 8 ? 64 : 8 * sizeof(long), letter == 'd' || letter == 'i');
  if (store)
    __lutra_store_integer(to, size, value);
  return MATCHED;
}

/* Whether c is in the set that is written from first up to end. */
static int is_in_set(int c, const byte *first, const byte *end) {
  int inverted = *first == '^', found = 0;
  first += inverted;
  for (const byte *at = first; at < end; at++)
    if (*at == '-' && at > first && at + 1 < end && at[-1] <= at[1])
      found |= IN_RANGE(c, at[-1], at[1]);
    else
      found |= c == *at;
  return found != inverted;
}

/* %c, %s, or with a set %[. */
static enum outcome scan_text(struct source *in, int letter, size_t width, const char *set, const char *set_end,
                              char *to, int store, int allocate) {
  char *text = allocate ? NULL : to;
  size_t n = 0;
  int c = 0;
  for (; n < width && (c = get(in)) != EOF; n++) {
    if (letter == 's' ? IS_SPACE(c) : letter == '[' && !is_in_set(c, (byte *)set, (byte *)set_end)) {
      unget(in, c);
      break;
    }
    if (store && allocate && !(text = realloc(text, n + 1 + (letter != 'c'))))
      __lutra_refuse("a failed allocation in scanf");
    if (store)
      text[n] = c;
  }
  if (n == 0)
    return c == EOF ? NO_INPUT : MISMATCH;
  if (store && letter != 'c')
    text[n] = 0;
  if (store && allocate)
    *(char **)to = text;
  return MATCHED;
}

static enum outcome scan_literal(struct source *in, byte wanted) {
  int c = get(in);
  if (c == wanted)
    return MATCHED;
  unget(in, c);
  return c == EOF ? NO_INPUT : MISMATCH;
}

int __lutra_scan(struct source *in, const char *at, __builtin_va_list arguments) {
  int stored = 0;
  enum outcome outcome = MATCHED;
  while (*at && outcome == MATCHED) {
    byte letter = *at++;
    if (IS_SPACE(letter)) {
      skip_spaces(in);
      continue;
    }
    if (letter != '%') {
      outcome = scan_literal(in, letter);
      continue;
    }
    int store = 1;
    for (; *at == '*' || *at == '\''; at++)
      store &= *at != '*';
    size_t width = 0;
    while (IS_DIGIT(*at))
      width = 10 * width + *at++ - '0';
    int allocate = *at == 'm';
    at += allocate;
    int size = __lutra_read_length(&at);
    letter = __lutra_split((byte)*at++);
    width = width ? width : letter == 'c' ? 1 : NO_LIMIT;
    if (letter != 'c' && letter != '[' && letter != 'n')
      skip_spaces(in);
    if (letter == '%') {
      outcome = scan_literal(in, '%');
      continue;
    }
    void *to = store ? __builtin_va_arg(arguments, void *) : NULL;
    const char *set = at;
    switch (letter) {
    case 'n':
      if (store)
        __lutra_store_integer(to, size, in->count);
      continue;
    case 'd': case 'i': case 'u': case 'o': case 'x': case 'X':
    case 'a': case 'A': case 'e': case 'E': case 'f': case 'F': case 'g': case 'G':
      outcome = scan_number(in, letter | 32, width, size, to, store);
      break;
    case '[':
      at += *at == '^';
      for (at += *at == ']'; *at != ']'; at++)
        if (!*at)
          return stored;
      at++;
      /* fall through */
    case 'c': case 's':
      if (size)
        __lutra_refuse("scanning wide characters");
      outcome = scan_text(in, letter, width, set, at - 1, to, store, allocate);
      break;
    default:
      __lutra_refuse("a scanf conversion that is %p, positional or unknown");
    }
    stored += store && outcome == MATCHED;
  }
  return outcome == NO_INPUT && stored == 0 ? EOF : stored;
}
