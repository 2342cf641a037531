// lutra: --detect signed-overflow
// A fault that ends nothing is found within a region too.
unsigned char __VERIFIER_nondet_uchar(void);
int count = 2147483647;

int main(void) {
  int c = __VERIFIER_nondet_uchar();
  if (c == 1 || c == 2)
    count++; // want fault signed-overflow
}
