/* Small functions of integers. */
#include <lutra/model.h>

#define INTEGER_FUNCTIONS(type, absolute, divide)                                                             \
  type absolute(type n) {                                                                                     \
    __lutra_check(n == (type)(1ULL << 8 * sizeof n - 1), "result-overflow", "the lowest number is negated"); \
    return SELECT(n < 0, (type)-(u64)n, n);                                                                   \
  }                                                                                                           \
  struct divide { type quot, rem; } divide(type n, type d) { return (struct divide){n / d, n % d}; }

INTEGER_FUNCTIONS(int, abs, div)
INTEGER_FUNCTIONS(long, labs, ldiv)
INTEGER_FUNCTIONS(long long, llabs, lldiv)
INTEGER_FUNCTIONS(__INT64_TYPE__, imaxabs, imaxdiv)

static int first_set(u64 n, int bits) {
  int place = 0;
  for (; bits > 0; bits--)
    place = SELECT((n >> bits - 1 & 1) != 0, bits, place);
  return place;
}

int ffs(int n) { return first_set(n, 32); }
int ffsl(long n) { return first_set(n, 8 * sizeof n); }
int ffsll(long long n) { return first_set(n, 64); }

unsigned htonl(unsigned n) { return n << 24 | (n & 0xff00) << 8 | n >> 8 & 0xff00 | n >> 24; }
unsigned ntohl(unsigned n) { return n << 24 | (n & 0xff00) << 8 | n >> 8 & 0xff00 | n >> 24; }
unsigned short htons(unsigned short n) { return n << 8 | n >> 8; }
unsigned short ntohs(unsigned short n) { return n << 8 | n >> 8; }
