// lutra: reach --line
// Natively: gcc -w weak_libc_function.c -o ./a && ./a
//   gives: exits with 77
extern int pthread_cancel() __attribute__((weak));
int main(void) {
  if (pthread_cancel)
    return 77; // want not unreachable
  return 0;
}
