// lutra: --detect conversion
int __VERIFIER_nondet_int(void);
static void take(unsigned char c) {}
static short give(int n) {
  return n; // want fault conversion
}

int main(void) {
  int n = __VERIFIER_nondet_int();
  long wide = n;            // want no fault
  unsigned char low = n;    // want fault conversion
  low = (unsigned char)n;   // want no fault
  low = n & 255;            // want no fault
  low++;                    // want fault conversion
  take(n);                  // want fault conversion
  unsigned long size = n;   // want fault conversion
  wide = size;              // want fault conversion
  _Bool any = n;            // want no fault
  if (n < sizeof n)         // want fault conversion
    give(n & 0x7fff);
  return give(n) > 0;
}
