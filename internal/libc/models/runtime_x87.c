/* Comparing and converting long double, which the front end turns into these
   calls. They are exact for symbolic values too, at the price of a few forks. */
#include <lutra/x87.h>

void __lutra_x87_set(x87 *r, u64 significand, int top) {
  __lutra_fill(r, 0, sizeof(long double));
  r->significand = significand;
  r->top = top;
}

/* Makes the leading bit of high a one, unless x is zero. */
static void normalise(exact *x) {
  if (x->high & LEADING)
    return;
  if (!x->high)
    x->high = x->low, x->low = 0, x->exponent -= 64;
  int n = __builtin_clzll(x->high | 1);
  x->high = x->high << n | x->low >> 1 >> (63 - n);
  x->low <<= n;
  x->exponent -= n;
}

void __lutra_x87_unpack(exact *r, const x87 *x) {
  int biased = x->top & SPECIAL;
  if ((biased != 0) & !(x->significand >> 63))
    __lutra_refuse("a long double that has no valid encoding");
  *r = (exact){x->significand, 0, biased + !biased - BIAS, x->top >> 15};
  normalise(r);
}

/* Moves the bits of x to the right, and keeps its value but for those lost. */
void __lutra_x87_shift(exact *x, int count) {
  x->exponent += count;
  if (count >= 128) {
    x->low = (x->high | x->low) != 0, x->high = 0;
    return;
  }
  if (count >= 64)
    x->low = x->high | (x->low != 0), x->high = 0, count -= 64;
  u64 lost = x->low << 1 << (63 - count);
  x->low = x->high << 1 << (63 - count) | x->low >> count | (lost != 0);
  x->high >>= count;
}

/* Whether the nearest integer, or on a tie the even one, is above high. */
static int rounds_up(const exact *x) { return (x->low > LEADING) | (x->low == LEADING) & x->high; }

void __lutra_x87_round(x87 *r, exact *x) {
  normalise(x);
  if (x->exponent < 1 - BIAS)
    __lutra_x87_shift(x, 1 - BIAS - x->exponent);
  if (rounds_up(x) && !++x->high)
    x->high = LEADING, x->exponent++;
  if (x->exponent > BIAS && x->high)
    __lutra_x87_set(r, LEADING, x->negative << 15 | SPECIAL);
  else
    __lutra_x87_set(r, x->high, x->negative << 15 | SELECT(x->high >> 63, x->exponent + BIAS, 0));
}

/* Gives 0, 1 or 2 where x is less than, equal to or greater than y, and 3 for a NaN. */
int __lutra_x87_compare(const x87 *x, const x87 *y) {
  int same_top = x->top == y->top;
  int equal = same_top & (x->significand == y->significand) |
              !(x->significand | y->significand | (x->top | y->top) & SPECIAL);
  int smaller = SELECT(same_top, x->significand < y->significand, x->top < y->top);
  int less = smaller ^ (x->top | y->top) >> 15;
  return SELECT(IS_NAN(x) | IS_NAN(y), 3, SELECT(equal, 1, SELECT(less, 0, 2)));
}

/* A double arrives as its encoding. */
void __lutra_x87_from_double(x87 *r, u64 bits) {
  int biased = bits >> 52 & 0x7ff, sign = bits >> 48 & SIGN;
  u64 fraction = bits << 12 >> 1;
  if (biased == 0) {
    __lutra_x87_round(r, &(exact){fraction, 0, -1022, sign != 0});
    return;
  }
  int special = biased == 0x7ff;
  __lutra_x87_set(r, LEADING | fraction | SELECT(special & (fraction != 0), QUIET, 0),
                  sign | SELECT(special, SPECIAL, biased - 1023 + BIAS));
}

/* Gives the encoding of the float or double, by its size, that is nearest to x. */
u64 __lutra_x87_narrow(const x87 *x, int size) {
  int fraction_bits = size == 4 ? 23 : 52, bias = size == 4 ? 127 : 1023;
  u64 sign = (u64)(x->top >> 15) << (8 * size - 1), infinity = (2ULL * bias + 1) << fraction_bits;
  if (IS_SPECIAL(x))
    return sign | infinity | (x->significand | SELECT(IS_NAN(x), QUIET, 0)) << 1 >> (64 - fraction_bits);
  exact e;
  __lutra_x87_unpack(&e, x);
  if (e.exponent > bias)
    return sign | infinity;
  if (e.exponent < 1 - bias)
    __lutra_x87_shift(&e, 1 - bias - e.exponent);
  u64 below = (u64)(e.exponent + bias - 1) << fraction_bits;
  __lutra_x87_shift(&e, 63 - fraction_bits);
  /* The leading bit, and any carry, go into the exponent. */
  return sign | below + e.high + rounds_up(&e);
}

/* n is an __int128. With to_odd, the result is one that can be rounded again. */
void __lutra_x87_from_integer(x87 *r, const u64 n[2], int is_signed, int to_odd) {
  exact e = {n[1], n[0], 127, is_signed & n[1] >> 63};
  if (e.negative)
    e.high = -e.high - (e.low != 0), e.low = -e.low;
  normalise(&e);
  if (to_odd)
    e.high |= e.low != 0, e.low = 0;
  __lutra_x87_round(r, &e);
}

/* Writes an __int128, for conversion to an integer of size bytes. */
void __lutra_x87_to_integer(u64 n[2], const x87 *x, int size, int is_signed) {
  exact e;
  __lutra_x87_unpack(&e, x);
  /* What is out of range is undefined, and depends on the instructions that gcc picks. */
  u64 fraction = size < 8 ? ~0ULL >> 8 * size : 0;
  int least = is_signed & e.negative & (e.exponent == 8 * size - 1) & ((e.high & ~fraction) == LEADING);
  if (e.exponent >= 8 * size - is_signed && !least || !is_signed && e.negative && e.exponent >= 0) {
    __lutra_check(1, "float-cast", "the value does not fit the integer type");
    __lutra_refuse("converting a long double that is out of the integer's range");
  }
  n[0] = n[1] = 0;
  if (e.exponent >= 64)
    n[1] = e.high >> (127 - e.exponent), n[0] = e.high << 1 << (e.exponent - 64);
  else if (e.exponent >= 0)
    n[0] = e.high >> (63 - e.exponent);
  if (e.negative)
    n[1] = -n[1] - (n[0] != 0), n[0] = -n[0];
}
