/* What the macros of newlib's headers refer to. */
#include <lutra/model.h>

enum { UPPER = 1, LOWER = 2, DIGIT = 4, SPACE = 8, PUNCTUATION = 16, CONTROL = 32, HEX_LETTER = 64, BLANK = 128 };

/* The class of each character, after that of EOF. */
#define FROM(low, high) [1 + (low)... 1 + (high)]
const char _ctype_[257] = {
    FROM(0, 31) = CONTROL,    FROM('\t', '\r') = CONTROL | SPACE, FROM(' ', ' ') = SPACE | BLANK, FROM('!', '~') = PUNCTUATION,
    FROM('0', '9') = DIGIT,   FROM('A', 'Z') = UPPER,             FROM('A', 'F') = UPPER | HEX_LETTER,
    FROM('a', 'z') = LOWER,   FROM('a', 'f') = LOWER | HEX_LETTER, FROM(127, 127) = CONTROL,
};

void __assert_func(const char *file, int line, const char *function, const char *text) { __lutra_fail(); }
