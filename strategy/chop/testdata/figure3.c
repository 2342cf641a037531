/* The example of figure 3 in the paper: one recovery needs another. */
// lutra: --targets-only
struct point { int x, y; };
int seen;

static void skip_f1(struct point *p) { p->y = 1; }

static void skip_f2(struct point *p) {
  if (p->y)
    p->x = 1;
}

int main(void) {
  struct point p = {0, 0};
  skip_f1(&p);
  skip_f2(&p);
  if (!p.x)
    seen = 1; // want unreachable
  if (!p.y)
    seen = 2; // want unreachable
  return 0;
}
