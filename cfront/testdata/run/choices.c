// What gcc does where C leaves a choice.
#include <stdio.h>
#include <string.h>
#define SHOW(e) printf("%s = %lld\n", #e, (long long)(e))
#define FRESH(e) (g = gl = gc = ld = 1, s.x = 0, SHOW(e))
#define TEXT(...) #__VA_ARGS__
#define EXPANDED(...) puts(TEXT(__VA_ARGS__))
#define NOTHING
#define AFTER(x) a x+

struct inner { int x, y; } s;
struct outer { struct inner i; int z; };
union either { int a; struct inner i; };
int g, n, a[16], *gp;
long gl;
char gc;
long double ld;

int next(void) { return ++n; }
int bump(void) { return g += 10, gl += 10, gc += 10, ld += 10, s.x++, 1; }
char narrow(void) { return bump(); }
int *place(void) { return bump(), gp = a; }
int first(int ignored, struct inner i) { return i.x; }
void one(int *p) { puts("one"); }
void two(int *p) { puts("two"); }

static void operands(void) {
  FRESH(g + bump()), FRESH(g - bump()), FRESH(g * bump()), FRESH(g == bump()), FRESH(g < bump() + 5), FRESH(g ^ bump());
  FRESH(gl + bump()), FRESH(gc + bump()), FRESH(gc == narrow()), FRESH(gc | narrow()), FRESH(gc + narrow()), FRESH(g + 0.5 * bump());
  FRESH(ld - bump()), FRESH(ld + bump()), FRESH(gp == place()), FRESH(s.x + bump()), FRESH(g / bump()), FRESH(g > (unsigned)bump());
  FRESH(*place() = g), FRESH(*place() = g + 1), FRESH(*place() = s.x), FRESH(*place() = gc), FRESH(first(bump(), s));
  FRESH(*place() += g), FRESH(*place() += g * 2), FRESH(*place() += bump() * g);
}

static void overrides(void) {
  struct inner v = {7, 8};
  struct outer part = {.i = v, .i.x = 1}, braces = {.i = {3, 4}, .i.x = 1}, elided[] = {[0].i = v, [0] = 1};
  struct { union either u; } other = {.u.i.y = 3, .u = 1};
  struct { int a : 3, b : 3; } bits = {.b = 1, .a = 2, .b = 3};
  SHOW(part.i.y), SHOW(braces.i.y), SHOW(elided->i.y), SHOW(other.u.i.y), SHOW(bits.a), SHOW(bits.b);
  int dropped[] = {[0] = next(), [0] = 9}, back[] = {[2] = next(), [0] = next()};
  struct inner twice = {.x = next(), .y = next(), .x = next()};
  char text[2][4] = {[1][0] = 'y', [0] = "abc", [0][1] = 'x'};
  SHOW(*dropped), SHOW(*back), SHOW(twice.x), SHOW(twice.y), SHOW(n), SHOW(text[0][1]), SHOW(text[0][2]), SHOW(text[1][0]);
}

static void lengths(void) {
  int square[next()][next()], (*row)[n] = 0, (*(*function)(void))[next()];
  typedef typeof(row[next()]) type;
  SHOW(sizeof *square), SHOW(sizeof(int (*)[next()])), SHOW(n);
}

static void types(void) {
  struct { unsigned long long byte : 8; int half : 16; } bits = {200, -2};
  SHOW(_Generic(bits.byte, unsigned char: 1, default: 2)), SHOW(sizeof((0, bits.half))), SHOW(bits.byte += 100), SHOW(bits.half >> 1);
  SHOW(__builtin_types_compatible_p(int(), int(char))), SHOW(__builtin_types_compatible_p(int(), int(int, ...)));
  SHOW(__builtin_types_compatible_p(int(), int(long))), SHOW(sizeof *(g ? &g : &gc));
}

static void cleanups(void) {
  void *out = &&out;
  { int last __attribute__((cleanup(one), cleanup(two))); }
  { int skipped __attribute__((cleanup(one))); goto *out; }
out:;
}

int main(void) {
  operands(), overrides(), lengths(), types(), cleanups();
  SHOW((int)1e30), SHOW((int)-1e30), SHOW((unsigned)-1.0), SHOW((unsigned char)300.0f), SHOW((long long)1e30), SHOW((int)-2.5);
  SHOW((unsigned long long)1e19 > 1ULL << 63), SHOW((short)__builtin_nan(""));
  char self[8] = "abc", *same = self;
  snprintf(self, sizeof self, "%s-", same), puts(self);
#ifdef __LP64__
  float negative = -1;
  SHOW(__builtin_signbit(negative)), SHOW(__builtin_signbit(-ld)), SHOW(__builtin_signbit(-1.0f));
  SHOW(sizeof 9223372036854775808), SHOW(-9223372036854775808 < 0), SHOW(18446744073709551615 > -1);
#endif
  SHOW(strcmp("apple", "cherry")), SHOW(memcmp("d", "a", 1));
  SHOW(sizeof(struct { char c; __attribute__((packed)) struct { char d; int i; }; }));
  SHOW(__has_attribute(noreturn)), SHOW(__has_attribute(__fallthrough__)), SHOW(__has_c_attribute(cold)), SHOW(__has_attribute(none));
  SHOW(__has_builtin(__builtin_memcpy)), SHOW(__has_builtin(__builtin_va_start));
  EXPANDED(a NOTHING+b AFTER());
  return 0;
}
