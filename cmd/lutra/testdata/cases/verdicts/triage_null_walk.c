// lutra: triage --report triage_null_walk.report
// Natively: gcc -w -g -fsanitize=address,undefined triage_null_walk.c -o ./a && ./a
//   gives: SEGV on address 2


int last(const char *s, int n) {
  const char *e = s + n;
  while (e > s)
    if (*--e != ' ') // want not refuted
      return e - s;
  return 0;
}
int main(void) { return last(0, 3); }
