// Complex numbers, with infinities, NaNs and the ends of the range.
#include <complex.h>
#include <stdarg.h>
#include <stdio.h>

static void part(double x) { x != x ? printf(" nan") : printf(" %a", x); }
static void show(double complex z) { part(creal(z)), part(cimag(z)), printf(";"); }

static const double parts[] = {0, -0.0, 1.5, -7, 1e-310, 1e-20, 1e308, 1 / 0.0, __builtin_nan("")};
enum { PARTS = sizeof parts / sizeof *parts };

static double complex table[] = {1, 2.0 + 3.0 * I, CMPLX(1, -0.0), (1 + I) * (1 - 2 * I), -I, (4 + 2 * I) / 2};
struct holder { char tag; float complex z; long double complex wide; } held = {1, 2 - I, 0.25i};

static float complex twice(float complex z) { return z + z; }

static double complex sum(int n, ...) {
  va_list list;
  va_start(list, n);
  double complex total = 0;
  while (n--)
    total += va_arg(list, double complex);
  va_end(list);
  return total;
}

int main(void) {
  for (int i = 0; i < PARTS * PARTS * PARTS * PARTS; i += 23) {
    double a = parts[i % PARTS], b = parts[i / PARTS % PARTS], c = parts[i / PARTS / PARTS % PARTS], d = parts[i / PARTS / PARTS / PARTS];
    double complex x = CMPLX(a, b), y = CMPLX(c, d);
    float complex s = x, t = y;
#ifndef __i386__ // where gcc's run time has excess precision
    show(x * y), show(x / y), show(s * t), show(s / t), show(a / y);
#endif
    show(x + y), show(x - y), show(s - t);
    show(x + c), show(a - y), show(x * c), show(x / c), show(-x), show(~x), show(cproj(x));
    if (i % 10 == 0)
      show((long double complex)x * y), show((long double complex)x / y);
    printf(" %d %d %d\n", x == y, x != c, !x);
  }
  for (int i = 0; i < sizeof table / sizeof *table; i++)
    show(table[i]);
  show(twice(held.z)), show(held.wide), show(conjl(held.wide)), show(sum(2, table[1], table[3]));
  for (int i = 0; i < 16; i++) {
    double complex x = CMPLX(parts[i % 4], parts[i / 4]), e = cexp(x), r = csqrt(x);
    float complex s = cexpf(x) + csqrtf(x);
    printf("%.9g %.9g %.9g %.9g %.9g %.9g ", cabs(x), carg(x), creal(e), cimag(e), creal(r), cimag(r));
    printf("%.4g %.4g %.4g %.4g\n", cabsf(x), cargf(x), crealf(s), cimagf(s));
  }
  double complex z = 3;
  __imag__ z = 4;
  show(z++), show(z *= 2), show(z ? held.z : 1), show(({ z; }));
  held.wide = CMPLXL(cimagl(held.wide), creall(held.wide)), show(held.wide);
  _Complex int n = 3 + 4i;
  n *= n;
  printf("%d %d %d %d\n", __real__ n, __imag__ n, (int)z, (_Bool)(1.0 * I));
  printf("%zu %zu %zu %zu\n", sizeof held, sizeof(z + held.z), sizeof(held.z * 2), sizeof(n + 1.0f));
  printf("%zu %zu\n", _Alignof(double complex), __alignof__(double complex));
}
