// Only a child that may call exec ends with any status.
// lutra: --targets-only
int __VERIFIER_nondet_int(void), fork(void), wait(int *), execv(const char *, char **);
void _exit(int);

static long checked_fork(void) {
  long child = fork();
  if (child < 0)
    _exit(1);
  return child;
}

static void become(void) { execv("program", 0); }

int main(void) {
  int status;
  switch (__VERIFIER_nondet_int()) {
  case 0:
    if (!checked_fork())
      _exit(3);
    wait(&status);
    if (status != 3 << 8)
      return 1; // want unknown unsupported
    break;
  case 1:
    switch (fork()) {
    case 0:
      return 0;
    }
    wait(&status);
    if (status)
      return 2; // want unknown unsupported
    break;
  case 2:
    if (checked_fork() == 0)
      become(), _exit(1);
    wait(&status);
    if (status == 9 << 8)
      return 3; // want reachable
  }
  become();
}
