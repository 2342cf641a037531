/* Jumps, scopes and calls. */
#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

struct big { long a[5]; };
struct empty { int a;; };
static jmp_buf back;

static int say(int n) { return printf("[%d]", n), n; }
static void release(int *p) { say(*p); }
__attribute__((constructor(200))) static void second(void) { say(-2); }
__attribute__((constructor(101))) static void first(void) { say(-1); }
__attribute__((destructor)) static void last(void) { puts("done"); }
extern int absent(void) __attribute__((weak));
int original(void) { return 11; }
int renamed(void) __attribute__((alias("original"))), labelled(void) __asm__("original");

static struct big changed(struct big b) { return b.a[4]++, b; }

static long sum(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  long total = va_arg(list, struct big).a[4];
  total += va_arg(list, double);
  total += va_arg(list, long double);
  total += va_arg(list, long long) >> 32;
  total += *va_arg(list, const char *) + va_arg(copy, struct big).a[0];
  va_end(list), va_end(copy);
  return total;
}

static int scopes(int n) {
  int kept __attribute__((cleanup(release))) = n;
  for (int i = 0;; i++) {
    int inner __attribute__((cleanup(release))) = 10 + i;
    if (i == 0)
      continue;
    if (i == n)
      return kept++;
    if (i == 2)
      break;
  }
  switch (n) {
    int skipped[2];
  case -5 ... 2:
    skipped[0] = 1;
    [[fallthrough]];
  default:
    skipped[1] = 2;
    goto in;
  }
  {
    int entered[2];
  in:
    entered[0] = 3;
    n += entered[0];
  end:
  }
  return n;
}

static int arrays(int n, int m, int grid[n][m]) {
  typedef int row[m];
  m = 100;
  int turns = 0;
again:;
  row local[n + turns];
  local[n - 1][1] = grid[1][2];
  if (++turns < 3)
    goto again;
  return sizeof local + local[n - 1][1] + (&grid[1] - grid);
}

static int threaded(const char *code) {
  static void *const table[] = {&&add, &&twice, &&stop};
  int x = 0;
  goto *table[*code++ - '0'];
add: x++; goto *table[*code++ - '0'];
twice: x *= 2; goto *table[*code++ - '0'];
stop: return x;
}

#define FIND(n) ({ __label__ found; int i = 0; for (;; i++) if (i * i > n) goto found; found: i; })

int main(void) {
  struct big b = {{1, 2, 3, 4, 5}};
  printf("%ld %ld\n", changed(changed(b)).a[4], b.a[4]);
  printf("%ld\n", sum(5, b, 2.5f, 4.0L, 7LL << 32, "a"));
  printf("%d %d\n", scopes(1), scopes(5));
  printf("%d %d %d\n", arrays(2, 3, (int[2][3]){{0}, {0, 0, 9}}), threaded("001012"), FIND(10) + FIND(50));
  printf("%d %d %d\n", !absent, renamed(), labelled());
  int a[3], *p = alloca(8), tied;
  a[say(1)] = say(2);
  a[say(0)] = say(2) + 1;
  a[say(1)] += say(3);
  __asm__ volatile("" : "=r"(tied) : "0"(a[1]) : "memory");
  p[1] = tied;
  volatile int jumps = 0;
  if (setjmp(back) < 3)
    longjmp(back, ++jumps);
  printf("%d %d\n", jumps, p[1]);
}
