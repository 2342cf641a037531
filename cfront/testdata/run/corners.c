// Corners in which a plain reading of C would differ from gcc's.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define SHOW(x) printf("%s = %lld\n", #x, (long long)(x))

static int calls;
static int next(void) { return ++calls; }
struct point { int x, y; struct { int a, b; } in; };
static double quiet = 0.0 / 0.0, negated = -(0.0 / 0.0), difference = 1 / 0.0 - 1 / 0.0;
static long double wide = 0.0L / 0;
enum small { ONE = 1 };
enum mixed { LOW = -1, HIGH = 0x80000000 };
enum full { TOP = 0xffffffff };
struct { enum small e : 2; unsigned u : 32; long long l : 33; _Bool b : 1; char c : 3; } bits = {3, 1, -1, 2, 7};
static long folded[__builtin_strlen("abcd")] = {strlen("ab\0c"), labs(-7), __builtin_strcmp("a", "b") < 0, __builtin_fabs(-2.0)};
static void note(int *p) { SHOW(*p); }
static int kind(x, y) char x; float y; { return sizeof x + sizeof y + x + y; }

static void order(void) {
  struct point p = {.in = {.b = next(), .a = next()}, .y = next(), .x = next()};
  SHOW(p.x * 1000 + p.y * 100 + p.in.a * 10 + p.in.b);
  p = (struct point){.y = next(), .x = next()};
  SHOW(p.x * 100 + p.y);
  int a[3] = {[2] = next(), [0] = next(), [2] = next()};
  SHOW(a[0] * 100 + a[2]);
  calls = 0;
  a[next()] += next() - 1 ? 10 : 20;
  SHOW(a[1] * 100 + a[2]);
}

static int scopes(int n) {
  for (int i = 0; i < 2; i++) {
    int outer __attribute__((cleanup(note))) = i;
    typedef char row[n++];
    row cells[2];
    SHOW(sizeof cells + sizeof *(row *)&cells[next() & 1] + calls);
    if (({ int inner __attribute__((cleanup(note))) = 7; inner + i; }) == 8)
      return outer++;
  }
  return -1;
}

static void types(void) {
  typedef int wide_int __attribute__((aligned(16)));
  wide_int v, *p = 0;
  int own __attribute__((aligned(32)));
  struct { wide_int m; char c; int *__attribute__((aligned(16))) *inner; } s;
  SHOW(sizeof(struct { char c; typeof(v) x; }) + sizeof(struct { char c; typeof(own) x; }));
  SHOW(sizeof(struct { char c; typeof(s.m) x; }) + sizeof(struct { char c; typeof(*p) x; }) + __alignof__(p[1]));
  SHOW((char *)&s.inner - &s.c);
  int n = 2, (*rows)[n] = 0;
  calls = 0;
  typedef typeof(rows[next()]) row;
  typeof(rows[next()]) *first, *second;
  (typeof(rows + next()))0;
  SHOW(sizeof(typeof(rows[next()])) + sizeof(int(*)[next()]));
  SHOW(calls);
#ifdef __SIZEOF_INT128__
  SHOW((__int128)(char *)-1 < 0);
#endif
}

int main(void) {
  types();
  SHOW(-9223372036854775808 < 0);
  SHOW(sizeof 9223372036854775808 + sizeof 0x8000000000000000 + sizeof 2147483648 + sizeof 0x80000000);
  SHOW(-2147483648 < 0 && -0x80000000 > 0);
  printf("%f %f %f %Lf %f\n", quiet, negated, difference, wide, 0.0 / 0.0);
  SHOW((enum small)-1 > 0 && ONE - 2 < 0);
  SHOW(sizeof HIGH + sizeof LOW + sizeof TOP + (-HIGH < 0) + (TOP + 1 == 0));
  SHOW(bits.e + (bits.u - 2 > 0) + bits.b + bits.c + (bits.e - 4 < 0));
  SHOW((bits.l << 31 << 1) + (bits.c = 12) + (bits.b += 2) + bits.e++);
  SHOW('ab' + '\377' + L'\377' + sizeof u'a' + sizeof u8"é" + sizeof("a" L"é"));
  SHOW(kind(300, 1.5));
  SHOW(sizeof(0, (char[9]){0}) + sizeof(1 ? 'a' : (char)0) + sizeof(({ (char)1; })) + sizeof(void) + sizeof main);
  SHOW((long long)(void *)-1u + (_Bool)0.1 + (_Bool)(1LL << 40) + (unsigned char)(float)200);
  SHOW(1 ? -1 : 0u);
  SHOW((float)16777217 == 16777217 && 0.1f != 0.1);
  SHOW(sizeof folded / sizeof *folded + folded[0] * 1000 + folded[1] * 100 + folded[2] * 10 + folded[3]);
  order();
  SHOW(scopes(3));
}
