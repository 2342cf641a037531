/* The tables that the macros of glibc's <ctype.h> index, from -128 to 255. */
#include <lutra/model.h>

enum {
  UPPER = 0x100, LOWER = 0x200, ALPHA = 0x400, DIGIT = 0x800, HEX = 0x1000, SPACE = 0x2000,
  PRINT = 0x4000, GRAPH = 0x8000, BLANK = 1, CONTROL = 2, PUNCT = 4, ALNUM = 8,
  MARK = PRINT | GRAPH | PUNCT,
  LETTER = PRINT | GRAPH | ALNUM | ALPHA,
};

#define FROM(low, high) [128 + (low) ... 128 + (high)]

static const unsigned short classes[384] = {
    FROM(0, 8) = CONTROL,
    [128 + '\t'] = CONTROL | SPACE | BLANK,
    FROM('\n', '\r') = CONTROL | SPACE,
    FROM(14, 31) = CONTROL,
    [128 + ' '] = PRINT | SPACE | BLANK,
    FROM('!', '/') = MARK,
    FROM('0', '9') = PRINT | GRAPH | ALNUM | DIGIT | HEX,
    FROM(':', '@') = MARK,
    FROM('A', 'F') = LETTER | UPPER | HEX,
    FROM('G', 'Z') = LETTER | UPPER,
    FROM('[', '`') = MARK,
    FROM('a', 'f') = LETTER | LOWER | HEX,
    FROM('g', 'z') = LETTER | LOWER,
    FROM('{', '~') = MARK,
    [128 + 127] = CONTROL,
};

static const unsigned short *const class_table = classes + 128;

const unsigned short **__ctype_b_loc(void) { IN_C_LOCALE(); return (const unsigned short **)&class_table; }
