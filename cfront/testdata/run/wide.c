/* Long double and __int128, bit for bit, on edge cases and on random operands. */
#include <float.h>
#include <stdio.h>
#include <string.h>
typedef unsigned long long u64;

static u64 state = 88172645463325252ULL, hash;
static u64 draw(void) { return state ^= state << 13, state ^= state >> 7, state ^= state << 17; }
static void note(const void *p, int size) {
  for (int i = 0; i < size; i++)
    hash = hash * 1000003 ^ ((const unsigned char *)p)[i];
}
#define NOTE(type, size, e) note(&(type){e}, size)

/* Few significant bits make ties, and near exponents make cancellation. */
static u64 pattern(void) {
  u64 n = draw();
  return n % 3 == 0 ? draw() << draw() % 64 : n % 3 == 1 ? ~(draw() >> draw() % 64) : n;
}

static long double number(void) {
  static const int centres[] = {16383, 16383, 16383, 16440, 40, 32700, 16383 - 1040, 16383 + 1000, 16383 - 135, 8190};
  struct { u64 significand; unsigned short top; } x = {pattern() | 1ULL << 63};
  int exponent = centres[draw() % 10] + (int)(draw() % 130) - 65;
  if (exponent <= 0)
    x.significand >>= 1 - exponent, exponent = 0;
  x.top = exponent | (draw() & 0x8000);
  long double r = 0;
  memcpy(&r, &x, 10);
  return r;
}

static void floats(long double x, long double y) {
  NOTE(long double, 10, x + y), NOTE(long double, 10, x - y), NOTE(long double, 10, x * y), NOTE(long double, 10, x / y);
  NOTE(int, 4, (x < y) | (x <= y) << 1 | (x == y) << 2 | (x != y) << 3 | (x > y) << 4 | !x << 5);
  NOTE(long double, 10, -x);
  double d = x;
  float f = x;
  note(&d, 8), note(&f, 4), NOTE(long double, 10, d), NOTE(long double, 10, f);
  if (x > -9e18L && x < 9e18L)
    NOTE(long long, 8, x);
  if (x > -1 && x < 18e18L)
    NOTE(u64, 8, x);
}

#ifdef __SIZEOF_INT128__
#define INTEGERS(type) do { \
    type x = (unsigned __int128)pattern() << draw() % 65 ^ pattern(), y = (__int128)(long long)pattern() << draw() % 65; \
    int n = draw() % 128; \
    NOTE(type, 16, x + y), NOTE(type, 16, x - y), NOTE(type, 16, x * y), NOTE(type, 16, ~x & y | x ^ -y); \
    NOTE(type, 16, x << n), NOTE(type, 16, x >> n), NOTE(int, 4, (x < y) + 2 * (x == y)); \
    if (y) NOTE(type, 16, x / y), NOTE(type, 16, x % y); \
    NOTE(long double, 10, x), NOTE(double, 8, x), NOTE(float, 4, x), NOTE(type, 16, (long double)(x / 2)), NOTE(short, 2, x); \
  } while (0)
static __int128 folded = ((__int128)1 << 100) / -7 % ((__int128)3 << 70) * 5 >> 2;
#else
#define INTEGERS(type) (void)0
static int folded;
#endif

static long double edges[] = {0, -0.0L, 1, -1, 0.1L, 1 / 3.0L, 1e4000L * 3 - 2, LDBL_MAX, LDBL_MIN, 0x1p-16445L, 0x1.8p-16445L, LDBL_MIN / 3,
  -0x1p63L, 0x1.fffffffffffffffep63L, DBL_MAX, 0x1.fffffffffffff8p1023L, 0x1p-1075L, __builtin_infl(), -__builtin_infl(), __builtin_nanl("")};

int main(void) {
  enum { EDGES = sizeof edges / sizeof *edges };
  for (int i = 0; i < EDGES; i++) {
    for (int j = 0; j < EDGES; j++)
      floats(edges[i], edges[j]);
    printf("%d %llx\n", i, hash);
  }
  for (int i = 1; i <= 1000; i++) {
    long double x = number(), y = number();
    floats(x, y);
    NOTE(long double, 10, pattern()), NOTE(long double, 10, (long long)pattern());
    if (i % 4 == 0) {
      INTEGERS(__int128);
      INTEGERS(unsigned __int128);
    }
    if (i % 100 == 0)
      printf("%llx\n", hash);
  }
  note(&folded, sizeof folded);
  printf("%llx %Lg %.20Lf\n", hash, edges[6], edges[5]);
}
