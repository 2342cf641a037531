#include "show.h"
#include <inttypes.h>
#include <sys/sysmacros.h>

static const char *const texts[] = {
    "", " ", "+", "-", "0", "-0", " \t12x", "+-1", "0x", "0xg", "0X1f", "-0x10", "00x1", "010", "089", "z", "Zz9", "- 1",
    "2147483647", "2147483648", "-2147483649", "4294967296", "9223372036854775807", "9223372036854775808",
    "-9223372036854775808", "-9223372036854775809", "18446744073709551615", "18446744073709551616",
    "-18446744073709551615", "-18446744073709551616", "0xffffffffffffffffff", "000000000000000000000000001"};

#define PARSE(f) ({ char *end; errno = 0; long long n = f(texts[i], &end, bases[k]); printf(" %lld %d %d", n, AT(end, texts[i]), errno); })

static int by_tens(const void *a, const void *b) { return *(int *)a / 10 - *(int *)b / 10; }
static int scaled(const void *a, const void *b, void *by) { return (*(int *)a - *(int *)b) * *(int *)by; }

int main(void) {
  static const int bases[] = {0, 2, 8, 10, 16, 36};
  EACH(i, texts) {
    EACH(k, bases) {
      PARSE(strtol); PARSE(strtoul); PARSE(strtoll); PARSE(strtoumax);
    }
    printf(" %d %ld %lld\n", atoi(texts[i]), atol(texts[i]), atoll(texts[i]));
  }
  errno = 0; N(strtol("1", NULL, 1)); N(errno);
  N(abs(-3)); N(labs(-4)); N(llabs(5)); N(div(-7, 2).rem); N(ldiv(7, -2).quot); N(lldiv(9, 4).rem); N(imaxabs(-1));
  N(ffs(0)); N(ffs(40)); N(ffsll(1LL << 62));
  N(makedev(0x12345, 0x6789a)); N(major(makedev(0x12345, 0x6789a))); N(minor(makedev(0x12345, 0x6789a)));

  N(rand()); N(lrand48());
  static const unsigned seeds[] = {0, 1, 42, 0x7fffffff, 0x80000000, 0xffffffff};
  EACH(i, seeds) {
    unsigned seed = seeds[i];
    srand(seed); srand48(seed);
    N(rand()); N(random()); N(rand_r(&seed)); N(seed); N(lrand48()); N(mrand48()); N(drand48() * 1e15);
  }
  int items[40], down = -1;
  EACH(i, items) items[i] = rand() % 100;
  qsort(items, COUNT(items), sizeof *items, by_tens);
  EACH(i, items) printf("%d ", items[i]);
  for (int key = 0; key < 120; key += 13) N(AT(bsearch(&key, items, COUNT(items), sizeof *items, by_tens), items));
  qsort_r(items, COUNT(items), sizeof *items, scaled, &down);
  EACH(i, items) printf("%d ", items[i]);
}
