// lutra: reach --line
// Natively: gcc -w empty_asm_swap.c -o ./a && ./a
//   gives: exits with 77
int main(void) {
  int a = 1, b = 2;
  __asm__("" : "=r"(a), "=r"(b) : "1"(a), "0"(b));
  if (a == 2 && b == 1)
    return 77; // want not unreachable
  return 0;
}
