/* The types and values of expressions. */
#include <stdio.h>
#define SHOW(e) printf("%s = %lld\n", #e, (long long)(e))
#define KIND(e) _Generic(e, char *: 1, const char *: 2, int: 3, unsigned: 4, long: 5, long long: 6, char: 7, signed char: 8, char **: 9, default: other)

enum colour { RED };
static int calls, other = -1;
static int effect(void) { return ++calls; }
static int decayed(int a[10], char m[static const 2][3]) { return sizeof a + sizeof *m; }
int prototype(int[static 5], int n, int[*]);
static float old_style(c, f) char c; float f; { return c * f; }
static double announced(double, long, int);
static double announced(d, l, f) double d; long l; char f; { return d + l + f; }
static void *allocate(void) { return __builtin_malloc(4); }

int main(void) {
  int a[4] = {0}, n = 0;
  char text[] = "ab", m[2][3];
  const char *constant = text, fixed[] = "x";
  struct { const char *p; char c; } s = {0};
  SHOW(KIND(text)), SHOW(KIND(constant)), SHOW(KIND(fixed)), SHOW(KIND("x")), SHOW(KIND((const char *)text)), SHOW(KIND(s.p + 1));
  SHOW(KIND(&s.c)), SHOW(KIND(&*constant)), SHOW(KIND((enum colour)0)), SHOW(KIND(RED)), SHOW(KIND('a')), SHOW(KIND(s.c)), SHOW(KIND(1.0));
  SHOW(KIND(2147483648)), SHOW(KIND(0x80000000)), SHOW(KIND(1L + 1U)), SHOW(KIND(n ? text : 0));
  SHOW(__builtin_types_compatible_p(const int, int)), SHOW(__builtin_types_compatible_p(const int *, int *));
  SHOW(sizeof(a + 1)), SHOW(sizeof a), SHOW(sizeof(0, a)), SHOW(sizeof *&a), SHOW(decayed(a, m)), SHOW(sizeof(typeof(const short)));

  /* These have constant values, and effects too. */
  if ((effect(), 1))
    SHOW(calls);
  SHOW((n = 3) + 1), SHOW(n), SHOW(effect() * 0), SHOW(effect() && 0), SHOW(calls), SHOW(sizeof effect()), SHOW(calls);
  int variable[n = 2];
  SHOW(n), SHOW(sizeof variable), SHOW(sizeof(int[n++])), SHOW(n);

  SHOW('ab'), SHOW('\377'), SHOW(L'é'), SHOW(u'€'), SHOW(sizeof u"a😀"), SHOW(U"😀"[0]), SHOW(sizeof("a" L"b")), SHOW(sizeof u8"é");
  SHOW("\x1" "2"[1]), SHOW("\1234"[1]), SHOW(sizeof "a\0b??/"), SHOW(0b101), SHOW(0x1.8p1), SHOW(1e2f);
  unsigned short wide[] = u"ab";
  SHOW(sizeof wide), SHOW(wide[1]);
  SHOW(old_style(300, 0.5f)), SHOW(announced(3, -1, 5)), SHOW(allocate() != 0), SHOW(later() / 4), SHOW(n ?: 7), SHOW(-7 / 2), SHOW(-7 % 2), SHOW(-7 >> 1);
  SHOW((unsigned char)200.5), SHOW((_Bool)0.1), SHOW((_Bool)256), SHOW((float)16777217), SHOW(-0.0 == 0), SHOW(1 / -0.0 < 0);
}

int later(void) { return -9; }
