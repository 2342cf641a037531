/* Arithmetic on __int128, which the front end turns into these calls. None of
   it forks. A result is never one of the operands. */
#include <lutra/model.h>

typedef struct {
  u64 low, high;
} wide;

void __lutra_int128_add(wide *r, const wide *x, const wide *y, int is_signed) {
  r->low = x->low + y->low;
  r->high = x->high + y->high + (r->low < x->low);
}

void __lutra_int128_subtract(wide *r, const wide *x, const wide *y, int is_signed) {
  r->low = x->low - y->low;
  r->high = x->high - y->high - (x->low < y->low);
}

#define BITWISE(name, op) \
  void name(wide *r, const wide *x, const wide *y, int is_signed) { \
    r->low = x->low op y->low; \
    r->high = x->high op y->high; \
  }

BITWISE(__lutra_int128_and, &)
BITWISE(__lutra_int128_or, |)
BITWISE(__lutra_int128_xor, ^)

void __lutra_int128_multiply(wide *r, const wide *x, const wide *y, int is_signed) {
  u64 x0 = (unsigned)x->low, x1 = x->low >> 32, y0 = (unsigned)y->low, y1 = y->low >> 32;
  u64 middle = x1 * y0 + (x0 * y0 >> 32), other = x0 * y1 + (unsigned)middle;
  r->low = x->low * y->low;
  r->high = x1 * y1 + (middle >> 32) + (other >> 32) + x->low * y->high + x->high * y->low;
}

/* Gives 0, 1 or 2 where x is less than, equal to or greater than y. */
int __lutra_int128_compare(const wide *x, const wide *y, int is_signed) {
  u64 bias = (u64)is_signed << 63, a = x->high ^ bias, b = y->high ^ bias;
  int less = SELECT(a == b, x->low < y->low, a < b), equal = (a == b) & (x->low == y->low);
  return SELECT(less, 0, SELECT(equal, 1, 2));
}

/* A count of 128 or more makes the shift in here a fault. */
static void check_count(u64 count) { (void)(count << (count >> 1)); }

void __lutra_int128_shift_left(wide *r, const wide *x, u64 count) {
  check_count(count);
  u64 n = count & 63, low = x->low << n, high = x->high << n | x->low >> 1 >> (63 - n);
  r->low = SELECT(count < 64, low, 0);
  r->high = SELECT(count < 64, high, low);
}

void __lutra_int128_shift_right(wide *r, const wide *x, u64 count, int is_signed) {
  check_count(count);
  u64 n = count & 63, fill = -(x->high >> 63 & is_signed);
  u64 low = x->low >> n | x->high << 1 << (63 - n), high = x->high >> n | fill << 1 << (63 - n);
  r->low = SELECT(count < 64, low, high);
  r->high = SELECT(count < 64, high, fill);
}

static void negate_if(int holds, wide *x) {
  x->high = SELECT(holds, -x->high - (x->low != 0), x->high);
  x->low = SELECT(holds, -x->low, x->low);
}

/* These give 1 if the signed operation, whose result was r, overflowed. */
int __lutra_int128_add_wrapped(const wide *r, const wide *x, const wide *y) {
  return ((x->high ^ r->high) & (y->high ^ r->high)) >> 63;
}

int __lutra_int128_subtract_wrapped(const wide *r, const wide *x, const wide *y) {
  return ((x->high ^ y->high) & (x->high ^ r->high)) >> 63;
}

int __lutra_int128_multiply_wrapped(const wide *r, const wide *x, const wide *y) {
  wide a = *x, b = *y, lower, upper;
  negate_if(x->high >> 63, &a);
  negate_if(y->high >> 63, &b);
  /* Unless both have a high word, the magnitude is lower + (upper << 64). */
  wide high = {a.high | b.high, 0}, other = {SELECT(a.high != 0, b.low, a.low), 0};
  __lutra_int128_multiply(&upper, &high, &other, 0);
  __lutra_int128_multiply(&lower, &(wide){a.low, 0}, &(wide){b.low, 0}, 0);
  int carries = (a.high != 0) & (b.high != 0) | (upper.high != 0) | (lower.high + upper.low < upper.low);
  return carries | ((r->low | r->high) != 0) & (x->high ^ y->high ^ r->high) >> 63;
}

/* Leaves the quotient in n and the remainder in rest. */
static void divide(wide *n, wide *rest, wide d, int is_signed) {
  int overflows = is_signed & (n->high == 1ULL << 63) & (n->low == 0) & ((d.low & d.high) == ~0ULL);
  (void)(1 / (((d.low | d.high) != 0) & !overflows)); /* the fault, if there is one */
  int negative = is_signed & n->high >> 63, other_sign = is_signed & (n->high ^ d.high) >> 63;
  negate_if(negative, n);
  negate_if(is_signed & d.high >> 63, &d);
  *rest = (wide){0, 0};
  if (!__lutra_may((n->high | d.high) != 0)) {
    rest->low = n->low % d.low;
    n->low /= d.low;
  } else {
    for (int i = 0; i < 128; i++) {
      u64 high = rest->high << 1 | rest->low >> 63, low = rest->low << 1 | n->high >> 63;
      int fits = rest->high >> 63 | SELECT(high == d.high, low >= d.low, high > d.high);
      rest->high = SELECT(fits, high - d.high - (low < d.low), high);
      rest->low = SELECT(fits, low - d.low, low);
      n->high = n->high << 1 | n->low >> 63;
      n->low = n->low << 1 | fits;
    }
  }
  negate_if(other_sign, n);
  negate_if(negative, rest);
}

void __lutra_int128_divide(wide *r, const wide *x, const wide *y, int is_signed) {
  wide rest;
  *r = *x;
  divide(r, &rest, *y, is_signed);
}

void __lutra_int128_remainder(wide *r, const wide *x, const wide *y, int is_signed) {
  wide quotient = *x;
  divide(&quotient, r, *y, is_signed);
}
