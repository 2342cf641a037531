// lutra: triage
// Natively: gcc -w -g -fsanitize=address,undefined triage_unsupported_writes_static.c -o ./a && ./a
//   gives: division by zero
static int d = 1;
static int use(void) {
  return 10 / d; // want not refuted "Division by zero"
}
int main(void) {
  __asm__("xorl %0, %0" : "=r"(d));
  return use();
}
