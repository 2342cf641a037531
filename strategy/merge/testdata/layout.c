// What depends on where objects lie is an approximation within a region too.
unsigned char __VERIFIER_nondet_uchar(void);
int count, first, second;

int main(void) {
  int c = __VERIFIER_nondet_uchar(), *p = &first, *q = &second;
  if (c == 1 || c == 2)
    count = (unsigned long)p % 1000003 == (unsigned long)q % 999983 + 1;
  if (count)
    return 1; // want unknown approximation
}
