// lutra: reach --line
// Natively: gcc -w signal_model.c -o ./a && ./a
//   gives: exits with 77; so does either half alone
#include <signal.h>
#include <unistd.h>
static int calls, sender;
static void on(int s, siginfo_t *i, void *u) { calls++, sender = i->si_pid; }
int main(void) {
  struct sigaction a = {.sa_sigaction = on, .sa_flags = SA_SIGINFO};
  sigset_t set;
  sigaction(40, &a, 0), sigemptyset(&set), sigaddset(&set, 40);
  sigprocmask(SIG_BLOCK, &set, 0), raise(40), raise(40), sigprocmask(SIG_UNBLOCK, &set, 0);
  if (calls == 2 || sender == getpid())
    return 77; // want not unreachable
  return 0;
}
