/* Pseudo-random numbers, in glibc's sequences. A symbolic seed is pinned. */
#include <lutra/model.h>

/* An additive generator: each word is the sum of those 3 and 31 before it. */
static unsigned random_words[31];
static int oldest, random_seeded;

static int step(void) {
  unsigned sum = random_words[(oldest + 3) % 31] += random_words[oldest];
  oldest = (oldest + 1) % 31;
  return sum >> 1;
}

static void set_seed(unsigned seed) {
  seed = __lutra_pin(seed);
  long long word = (int)(random_words[0] = seed + !seed);
  for (int i = 1; i < 31; i++) {
    word = word * 16807 % 2147483647;
    random_words[i] = word += word < 0 ? 2147483647 : 0;
  }
  oldest = 0;
  random_seeded = 1;
  for (int i = 0; i < 310; i++)
    step();
}

static int next(void) {
  if (!random_seeded)
    set_seed(1);
  return step();
}

int rand(void) { return next(); }
long random(void) { return next(); }
void srand(unsigned seed) { set_seed(seed); }
void srandom(unsigned seed) { set_seed(seed); }

int rand_r(unsigned *seed) {
  unsigned result = 0;
  for (int round = 0; round < 3; round++) {
    *seed = *seed * 1103515245 + 12345;
    result = result << 10 ^ *seed >> 16 & (round ? 1023 : 2047);
  }
  return result;
}

static u64 state48;

static u64 next48(void) { return state48 = state48 * 0x5deece66d + 11 & (1ULL << 48) - 1; }

void srand48(long seed) { state48 = __lutra_pin((unsigned)seed) << 16 | 0x330e; }
long lrand48(void) { return next48() >> 17; }
long mrand48(void) { return (int)(next48() >> 16); }
double drand48(void) { return (long long)next48() * 0x1p-48; }
