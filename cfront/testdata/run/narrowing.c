/* What the peephole pass may and may not compute at a narrow width. */
#include <stdio.h>
static unsigned hash;
#define NOTE(e) (hash = hash * 31 + (unsigned)(e))
#define COMPARE(x, y) NOTE(x < y), NOTE(x <= y ? 3 : 5), NOTE(!(x > y)), NOTE(x == y), NOTE(!(x != y) ? 3 : 5)
#define BOTH(x, y) COMPARE(x, y), COMPARE(y, x)
#define CHECK(type, other) do { \
    type x = i; other y = i * 7 + 100, old; \
    BOTH(x, y), BOTH(x, 127), BOTH(x, 128), BOTH(x, 255), BOTH(x, 256), BOTH(x, -1), BOTH(x, -129), BOTH(x, 200u), BOTH(x, 0xffffff80u); \
    BOTH((long long)x, (unsigned long long)(unsigned)y), NOTE((type)(x + y)), NOTE((type)(x - 300)), NOTE((long long)(short)x >> 33); \
    switch (x) { case 1: NOTE(1); break; case 100 ... 130: NOTE(2); } \
    switch (x) { case -1: NOTE(3); break; case 255: NOTE(4); break; case 257: NOTE(5); } \
    switch (x) { case 2: case 3: NOTE(6); break; default: NOTE(7); } \
    old = x++, NOTE(old), NOTE(x-- == old), NOTE(x += 200), NOTE(y = x = y), NOTE(x++ < 5 ? x : y); \
  } while (0)

int main(void) {
  for (int i = -300; i < 300; i++) {
    CHECK(signed char, signed char);
    CHECK(unsigned char, signed char);
    CHECK(unsigned char, unsigned char);
    CHECK(short, unsigned short);
    CHECK(_Bool, char);
    CHECK(unsigned, int);
  }
  printf("%x\n", hash);
}
