// Each read of a register that the program does not define may give another value.
unsigned char __VERIFIER_nondet_uchar(void);
extern volatile int status;
int count;

int main(void) {
  int c = __VERIFIER_nondet_uchar();
  status = 0;
  if ((c == 1 || c == 2) && status != status)
    count++;
  if (count)
    return 1; // want reachable
}
