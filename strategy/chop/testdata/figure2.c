/* The example of figure 2 in the paper. */
// lutra: --targets-only
int __VERIFIER_nondet_int(void);
struct point { int x, y, z; };
int seen;

static void skip_f(struct point *p, int k) {
  if (k % 2)
    p->z++;
  if (k > 0)
    p->x++;
  else
    p->y++;
}

int main(void) {
  struct point p = {0, 0, 0};
  int j = __VERIFIER_nondet_int(), k = __VERIFIER_nondet_int();
  skip_f(&p, k);
  if (j > 0) {
    if (p.y > 1)
      seen = 1; // want unreachable
  } else if (j > 1)
    seen = 2; // want unreachable
  return 0;
}
