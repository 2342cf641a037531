int __VERIFIER_nondet_int(void);
static int *kept;
static const int fixed = 1;
typedef const int constant;
static constant named = 1;
static const char *pointer = "text";

int main(void) {
  int n = __VERIFIER_nondet_int();
  switch (n) {
  case 0: {
    int inner = 1;
    kept = &inner;
    goto out;
  }
  case 1:
    for (int i = 0; i < 2; i++) {
      int fresh;
      if (i == 1 && fresh != 5)
        return 1; // want reachable
      fresh = 5;
    }
    return 0;
  case 2: {
    int sized[n];
    return sized[2]; // want fault out-of-bounds
  }
  case 3:
    return *(int *)&fixed = 2; // want fault read-only-write
  case 4:
    return *(int *)&named = 2; // want fault read-only-write
  case 5:
    pointer = "other"; // want no fault
    return *(char *)pointer = 0; // want fault read-only-write
  case 6:
    return 1 / 0; // want fault division
  case 7:
    1 << 32; // want fault shift
  case 8:
    return (__int128)1 << (n + 120); // want fault shift
  case 9:
    return (__int128)1 / (n - 9); // want fault division
  default:
    if ((long double)n > 100.5L && (__int128)n * n == 10201)
      return 2; // want reachable
    return 0;
  }
out:
  return *kept; // want fault use-after-free
}
