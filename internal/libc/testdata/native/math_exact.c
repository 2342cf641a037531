#include "show.h"
#include <float.h>
#include <math.h>
#include <string.h>

static const double edges[] = {0, -0.0, 1, -1.5, 0x1.fffffffffffffp0, DBL_MAX, -DBL_MAX, DBL_MIN, -DBL_TRUE_MIN, FLT_MAX, -FLT_TRUE_MIN, INFINITY, NAN};

static unsigned long long state = 1;

static unsigned long long draw(void) { return state = state * 6364136223846793005 + 1442695040888963407, state ^ state >> 32; }

/* Few significant bits make ties likely. */
static double number(int exponent) {
  unsigned long long bits = draw() >> 12 & ~0ULL << draw() % 53 | (unsigned long long)(exponent + 1023) << 52 | draw() << 63;
  double x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static void show(double x) { x == x ? printf(" %a", x) : printf(" nan"); }

static void show_all(double x, double y, double z) {
  show(fma(x, y, z)), show(fmaf(x, y, z)), show(fmod(x, z)), show(fmodf(x, z)), show(remainder(x, z)), show(remainderf(x, z));
  puts("");
}

int main(void) {
  EACH(i, edges) EACH(j, edges) EACH(k, edges) if ((i + j + k) % 3 == 0) show_all(edges[i], edges[j], edges[k]);
  static const int scales[] = {0, 0, -1022, -1060, 1022, -126, 127};
  for (int i = 0; i < 1400; i++) {
    int scale = scales[i % 7], near = scale + (int)(draw() % 128) - 64;
    double x = number(scale / 2), y = number(scale / 2);
    show_all(x, y, i % 5 ? number(near < -1023 ? -1023 : near > 1023 ? 1023 : near) : -x * y);
  }
}
