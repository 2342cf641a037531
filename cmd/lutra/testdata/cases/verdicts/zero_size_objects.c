// lutra: reach --line
// Natively: gcc -w zero_size_objects.c -o ./a && ./a
//   gives: exits with 77
static int mark[0], next;
int main(void) {
  int *volatile p = mark;
  if (p == &next)
    return 77; // want not unreachable
  return 0;
}
