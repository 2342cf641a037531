// What a call may give once it may fail, and what it still may not.
// lutra: --calls-may-fail --sym-stdin 3 --targets-only
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int __VERIFIER_nondet_int(void);

int main(void) {
  char b[4];
  int ends[2];
  long n;
  switch (__VERIFIER_nondet_int()) {
  case 0:
    if ((n = read(0, b, 3)) == -1 && errno == EINTR)
      return 1; // want reachable
    if (n == 1 && read(0, b, 3) == 2)
      return 2; // want reachable
    if (n < -1 || n > 3 || n == -1 && errno == 0)
      return 3; // want unreachable
    break;
  case 1:
    if ((n = write(1, "abc", 3)) == 2)
      return 4; // want reachable
    if (n == -1 && errno == ENOSPC)
      return 5; // want reachable
    if (n > 3)
      return 6; // want unreachable
    break;
  case 2:
    if (getchar() == EOF && ferror(stdin) && !feof(stdin))
      return 7; // want reachable
    break;
  case 3:
    if (fread(b, 1, 3, stdin) == 1 && ferror(stdin))
      return 8; // want reachable
    break;
  case 4:
    b[0] = 0;
    if (!fgets(b, 4, stdin) && b[0])
      return 9; // want reachable
    break;
  case 5:
    errno = 0;
    puts("dropped");
    if (errno == EPIPE)
      return 10; // want reachable
    if (ferror(stdout))
      return 11; // want reachable
    break;
  case 6:
    if (printf("x") < 0 && putchar('x') == EOF && fwrite("abc", 1, 3, stdout) == 1 && fflush(stdout) && fclose(stdout))
      return 12; // want reachable
    break;
  case 7:
    if (pipe(ends) && dup(0) < 0 && dup2(0, 5) < 0 && open("/dev/null", O_RDONLY) < 0 && !tmpfile() && !getcwd(b, 1) && close(0))
      return 13; // want reachable
    break;
  case 8:
    if (sleep(5) == 3 && usleep(1) && errno == EINTR)
      return 14; // want reachable
    if (sleep(5) > 5)
      return 15; // want unreachable
  }
  return 0;
}
