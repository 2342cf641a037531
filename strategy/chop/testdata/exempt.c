/* A load that has run often, and needed nothing, may still come to depend on a call. */
// lutra: --targets-only
int table[300], copy[300], seen;

static void skip_f(void) {
  for (int i = 200; i < 300; i++)
    table[i] = 1;
}

int main(void) {
  int sum = 0;
  skip_f();
  for (int i = 0; i < 250; i++)
    table[i] = 0;
  for (int i = 0; i < 300; i++)
    sum += copy[i] + (copy[i] = 0, table[i]);
  if (sum != 50)
    seen = 1; // want unreachable
  return 0;
}
