/* Rounding any run of digits to the nearest floating-point number, by exact
   division of long integers. */
#include <lutra/floats.h>
#include <lutra/scan.h>

/* The least limb comes first, and the last is not zero. */
struct big {
  unsigned *limbs;
  int count;
};

static void multiply_add(struct big *n, unsigned factor, u64 carry) {
  for (int i = 0; i < n->count; i++, carry >>= 32)
    n->limbs[i] = carry += (u64)n->limbs[i] * factor;
  if (carry)
    n->limbs[n->count++] = carry;
}

static void multiply_by_power(struct big *n, unsigned base, int power) {
  while (power > 0) {
    unsigned factor = 1;
    for (; power > 0 && factor < 1 << 29; power--)
      factor *= base;
    multiply_add(n, factor, 0);
  }
}

static int bit_length(struct big *n) {
  int length = 32 * (n->count - 1);
  for (unsigned top = n->limbs[n->count - 1]; top; top >>= 1)
    length++;
  return length;
}

static int is_below(struct big *a, struct big *b) {
  if (a->count != b->count)
    return a->count < b->count;
  int i = a->count - 1;
  while (i > 0 && a->limbs[i] == b->limbs[i])
    i--;
  return a->limbs[i] < b->limbs[i];
}

/* One step of long division. */
static int next_bit(struct big *rest, struct big *divisor) {
  int bit = !is_below(rest, divisor);
  if (bit) {
    long long borrow = 0;
    for (int i = 0; i < rest->count; i++, borrow >>= 32)
      rest->limbs[i] = borrow += (long long)rest->limbs[i] - (i < divisor->count ? divisor->limbs[i] : 0);
    while (rest->count && !rest->limbs[rest->count - 1])
      rest->count--;
  }
  multiply_add(rest, 2, 0);
  return bit;
}

static int bias_of(enum precision precision) { return precision == SINGLE ? 127 : precision == DOUBLE ? 1023 : 16383; }

static void store(u64 significand, int biased, enum precision precision, void *to) {
  u64 leading = 1ULL << precision - 1;
  if (biased > 2 * bias_of(precision)) {
    __lutra_errno = ERANGE;
    biased = 2 * bias_of(precision) + 1;
    significand = leading;
  }
  if (precision == EXTENDED) {
    ((union extended *)to)->significand = significand;
    ((union extended *)to)->top = biased;
  } else {
    u64 bits = biased * leading | significand & leading - 1;
    __lutra_copy(to, &bits, precision == SINGLE ? 4 : 8);
  }
}

/* The number is two to the exponent times a quotient in [1, 2). */
static void round_quotient(struct big *rest, struct big *divisor, int exponent, enum precision precision, void *to) {
  int biased = exponent + bias_of(precision), tiny = biased < 1, kept = precision + (tiny ? biased - 1 : 0);
  u64 significand = 0, leading = 1ULL << precision - 1;
  for (int i = 0; i < kept; i++)
    significand = 2 * significand + next_bit(rest, divisor);
  int half = kept >= 0 && next_bit(rest, divisor), more = rest->count > 0;
  /* A number that would round to a normal one at full precision does not underflow. */
  int nearly_normal = biased == 0 && significand == leading - 1 && half && next_bit(rest, divisor);
  if (tiny && (half || more) && !nearly_normal)
    __lutra_errno = ERANGE;
  if (half && (more || significand & 1) && ++significand == 2 * leading) {
    significand = leading;
    biased++;
  }
  store(significand, tiny ? significand == leading : biased, precision, to);
}

/* The digits, without their point, are a whole number. The exponent is of ten,
   or of two if they are hexadecimal. What is at to is zero at first. */
void __lutra_round_digits(const char *digits, size_t length, unsigned radix, long long exponent,
                          enum precision precision, void *to) {
  unsigned limbs[length / 8 + 1];
  struct big whole = {limbs};
  for (size_t i = 0; i < length; i++)
    if (digits[i] != '.') {
      int c = digits[i];
      multiply_add(&whole, radix, __lutra_split(SELECT(IS_DIGIT(c), c - '0', (c | 32) - 'a' + 10)));
    }
  if (whole.count == 0)
    return;
  long long rough = bit_length(&whole) + (radix == 10 ? exponent * 3322 / 1000 : exponent);
  if (rough > bias_of(precision) + 10)
    return store(0, 1 << 16, precision, to);
  if (rough < -bias_of(precision) - 80) {
    __lutra_errno = ERANGE;
    return;
  }

  int fives = radix == 10 ? exponent : 0, room = whole.count + (fives < 0 ? -fives : fives) / 13 + 3;
  unsigned above[room], below[room];
  __lutra_copy(above, limbs, whole.count * sizeof *limbs);
  below[0] = 1;
  struct big rest = {above, whole.count}, divisor = {below, 1};
  multiply_by_power(&rest, 5, fives);
  multiply_by_power(&divisor, 5, -fives);
  int shift = bit_length(&rest) - bit_length(&divisor);
  multiply_by_power(&rest, 2, -shift);
  multiply_by_power(&divisor, 2, shift);
  if (is_below(&rest, &divisor)) {
    multiply_add(&rest, 2, 0);
    shift--;
  }
  round_quotient(&rest, &divisor, exponent + shift, precision, to);
}
