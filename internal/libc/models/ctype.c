/* Classes of characters in the C locale. Each is one term. */
#include <lutra/model.h>

#define IS_ALPHA(c) (IN_RANGE(c, 'A', 'Z') | IN_RANGE(c, 'a', 'z'))

/* glibc's macros index a table, with no test of the range. This stands for it. */
static const volatile byte character_table[384];

#define REQUIRE_CHARACTER(c) \
  if (!IN_RANGE(c, -128, 255)) \
    return character_table[c + 128L]

/* A true result is the class's bit in that table. Only the digits are the same in every locale. */
#define DIGITS(name, bit, test) \
  int name(int c) { REQUIRE_CHARACTER(c); return SELECT(test, bit, 0); }
#define CLASS(name, bit, test) \
  int name(int c) { REQUIRE_CHARACTER(c); IN_C_LOCALE(); return SELECT(test, bit, 0); }

CLASS(isupper, 0x100, IN_RANGE(c, 'A', 'Z'))
CLASS(islower, 0x200, IN_RANGE(c, 'a', 'z'))
CLASS(isalpha, 0x400, IS_ALPHA(c))
DIGITS(isdigit, 0x800, IS_DIGIT(c))
DIGITS(isxdigit, 0x1000, IS_DIGIT(c) | IN_RANGE(c, 'A', 'F') | IN_RANGE(c, 'a', 'f'))
CLASS(isspace, 0x2000, IS_SPACE(c))
CLASS(isprint, 0x4000, IN_RANGE(c, ' ', '~'))
CLASS(isgraph, 0x8000, IN_RANGE(c, '!', '~'))
CLASS(isblank, 1, (c == ' ') | (c == '\t'))
CLASS(iscntrl, 2, IN_RANGE(c, 0, 31) | (c == 127))
CLASS(ispunct, 4, IN_RANGE(c, '!', '~') & !IS_ALPHA(c) & !IS_DIGIT(c))
CLASS(isalnum, 8, IS_ALPHA(c) | IS_DIGIT(c))

/* A negative char other than EOF comes back as the unsigned one. */
#define UNSIGNED(c) SELECT(IN_RANGE(c, -128, -2), (c) + 256, c)

int tolower(int c) { IN_C_LOCALE(); return SELECT(IN_RANGE(c, 'A', 'Z'), c + 32, UNSIGNED(c)); }
int toupper(int c) { IN_C_LOCALE(); return SELECT(IN_RANGE(c, 'a', 'z'), c - 32, UNSIGNED(c)); }
int _tolower(int c) { REQUIRE_CHARACTER(c); IN_C_LOCALE(); return TO_LOWER(c); }
int _toupper(int c) { REQUIRE_CHARACTER(c); IN_C_LOCALE(); return SELECT(IN_RANGE(c, 'a', 'z'), c - 32, c); }
int isascii(int c) { return IN_RANGE(c, 0, 127); }
int toascii(int c) { return c & 127; }
