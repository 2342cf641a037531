#include <stdio.h>
struct point { int x, y; };
struct shape { char name[4]; struct point corners[2]; union { int i; char c[4]; }; unsigned a : 3, : 2, b : 5; int *p; };
struct flexible { int n; short rest[]; };

#define CASES(storage) \
  storage int ranges[] = {[0 ... 5] = 1, [2] = 7, 8, [9] = 3}; \
  storage int grid[2][3] = {1, 2, 3, {4}, [0][1] = 9}; \
  storage int excess[2] = {1, 2, 3, {4}}, scalar = {5, 6}; \
  storage char exact[3] = "abc", braced[6] = {"hi"}, rows[][3] = {"a", "bc"}; \
  storage struct shape elided = {"sq", 1, 2, 3, 4, 5, 6, 7}; \
  storage struct shape overridden = {.corners = {{1, 2}, {3, 4}}, .corners[0] = {.y = 5}, .corners[1].x = 6, 7, .i = -1, .c[1] = 2, .b = 33}; \
  storage struct point old = {y: 1, x: 2}, empty = {}; \
  DUMP(ranges), DUMP(grid), DUMP(excess), DUMP(scalar), DUMP(exact), DUMP(braced), DUMP(rows), DUMP(old), DUMP(empty); \
  show(&elided), show(&overridden)

#define DUMP(x) dump(#x, &x, sizeof x)
static void dump(const char *name, const void *p, int size) {
  printf("%s", name);
  for (int i = 0; i < size; i++)
    printf(" %x", ((const unsigned char *)p)[i]);
  puts("");
}

static void show(struct shape *s) { DUMP(s->name), DUMP(s->corners), printf("%x %d %d %d\n", s->i, s->a, s->b, !s->p); }

static const int limit = 4;
static int table[4] = {limit, limit * 2}, *inside = &table[3] - 2, *literal = (int[]){7, 8} + 1;
static long distance = &table[3] - table;
static struct flexible grown = {2, {5, 6}};
static struct point copied = (struct point){3, 4};
static const char *const names[] = {"zero", "one" + 1};
static void (*const shown)(struct shape *) = show;
int tentative[], tentative[3];

int main(void) {
  { CASES(static); }
  { CASES(auto); }
  int n = 0, once[4] = {[0 ... 3] = ++n};
  struct point p = {n, 2}, pair[] = {p, 3, 4, p};
  DUMP(once), DUMP(pair), DUMP(copied), DUMP(tentative);
  p = (struct point){p.y, p.x};
  printf("%d %d %d %ld %d %s %d %d\n", p.x, *inside, *literal, distance, grown.rest[1], names[1], shown == show, n);
}
