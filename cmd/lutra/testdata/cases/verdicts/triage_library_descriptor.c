// lutra: triage --report triage_library_descriptor.report
// Natively: gcc -w -DMAIN -fsanitize=undefined triage_library_descriptor.c -o ./a && ./a
//   gives: a load of a null pointer


#include <unistd.h>
int get(int fd) {
  char b[4], *p = 0;
  if (fd > 2 && read(fd, b, 4) == 4)
    return *p; // want not refuted
  return 0;
}
#ifdef MAIN
int main(void) { int p[2]; pipe(p); write(p[1], "abcd", 4); return get(p[0]); }
#endif
