// Large objects, and those of any size, are read and written with no fork for each place.
#include "harness.h"

unsigned long __VERIFIER_nondet_ulong(void);
void *memmove(void *, const void *, unsigned long);
#define ANY __VERIFIER_nondet_ulong()

static char *buffer(unsigned long size) {
  __VERIFIER_assume(size < 1UL << 60);
  return malloc(size);
}

static int table(void) {
  static unsigned short squares[1 << 14];
  for (int i = 0; i < 3000; i++)
    squares[i] = i * i % 1000;
  unsigned sum = 0;
  for (int i = 0; i < 6; i++)
    sum += squares[ANY % (1 << 14)];
  if (sum > 6000)
    return 1; // want unreachable
  if (sum == 5000)
    return 2; // want reachable
  return 0;
}

static int stores(void) {
  static struct { int key; short count, spare; int more; } slots[100000];
  unsigned long i = ANY % 65536, j = ANY % 65536, k = ANY % 65536;
  slots[i].key = 7;
  slots[j].count++;
  slots[k].count++;
  if (slots[j].count != 1 + (j == k) || slots[k].spare)
    return 1; // want unreachable
  if (slots[j].key == 7 && slots[60000].count == 2)
    return 2; // want reachable
  return 0;
}

static int uninitialised(void) {
  unsigned long n = ANY, i = ANY, j = ANY;
  __VERIFIER_assume(i < n && j < n && n > 100);
  char *p = buffer(n), early = p[3], first = p[i], second = p[j], late = p[70];
  if (i == j && first != second || i == 3 && first != early || j == 70 && second != late)
    return 1; // want unreachable
  if (i == 1UL << 40 && first == 'a' && second == 'b' && early == 'c' && late == 'b')
    return 2; // want reachable
  return 0;
}

static int transfers(void) {
  unsigned long n = ANY, from = ANY, length = ANY, i = ANY;
  __VERIFIER_assume(from <= n && length <= n - from && i < n);
  char *p = buffer(n), *q = buffer(n), old = q[i];
  memcpy(q, p + from, length);
  if (i >= length && q[i] != old)
    return 1; // want unreachable
  if (i < length && q[i] != p[from + i])
    return 2; // want unreachable
  if (i == 1000 && length > i && q[i] == 'x')
    return 3; // want reachable
  memset(p, 9, length);
  if (i < length && p[i] != 9)
    return 4; // want unreachable
  return 0;
}

static int beside_a_pointer(void) {
  static int owner;
  unsigned long n = ANY;
  struct text { int *owner; char bytes[]; };
  __VERIFIER_assume(n + sizeof(struct text) + 1 > n);
  struct text *t = (void *)buffer(n + sizeof(struct text) + 1);
  t->owner = &owner;
  t->bytes[n] = 0;
  memset(t->bytes, 1, n);
  if (t->owner != &owner || t->bytes[n])
    return 1; // want unreachable
  return 0;
}

static int pointers(void) {
  static struct { int *value; int key; } buckets[1 << 15], copy;
  int one = 1, two = 2;
  unsigned long i = ANY % (1 << 15), j = ANY % (1 << 15), k = ANY % (1 << 15);
  buckets[20000].value = &one;
  buckets[i].value = &two;
  buckets[j].key = 5;
  copy = buckets[20000];
  if (*copy.value != 1 + (i == 20000) || buckets[k].value && k != i && k != 20000)
    return 1; // want unreachable
  if (buckets[k].value && *buckets[k].value + buckets[k].key == 6)
    return 2; // want reachable
  return 0;
}

static int comparisons(void) {
  unsigned long n = ANY;
  char *p = buffer(n), *q = buffer(n);
  memcpy(q, p, n);
  if (memcmp(p, q, n))
    return 1; // want unreachable
  if (n > 10000) {
    q[5000]++;
    if (memcmp(p, q, n))
      return 2; // want reachable
  }
  return 0;
}

static int long_input(void) {
  static unsigned char in[8192];
  lutra_symbolic(in, sizeof in, "in");
  unsigned long i = ANY % sizeof in, j = ANY % sizeof in;
  if (in[i] * in[j] == 35 && i + j == 9000) {
    if (i == j)
      return 1; // want unreachable
    return 2; // want reachable
  }
  return 0;
}

int main(void) {
  switch (ANY) {
  case 0: return table();
  case 1: return stores();
  case 2: return uninitialised();
  case 3: return transfers();
  case 4: return beside_a_pointer();
  case 5: return pointers();
  case 6: return comparisons();
  case 7: return long_input();
  }
  return 0;
}
