// lutra: --detect uninitialised
unsigned char __VERIFIER_nondet_uchar(void);
int count;

int main(void) {
  int c = __VERIFIER_nondet_uchar(), set[2];
  if (c == 1 || c == 2)
    set[0] = 1;
  if (c == 2 || c == 3)
    count += set[0]; // want fault uninitialised
}
