#include "show.h"
#include <signal.h>
#include <unistd.h>

static void tell(int number, siginfo_t *info, void *context) {
  printf("signal %d: code %d, sender %d, user %d, context %d\n", number, info->si_code, info->si_pid == getpid(), info->si_uid == getuid(), !!context);
}

int main(void) {
  static const int numbers[] = {SIGUSR1, SIGUSR2, SIGFPE, SIGCHLD, 40, 41};
  sigset_t all, pending;
  sigfillset(&all);
  for (int masks = 0; masks < 2; masks++) {
    struct sigaction action = {.sa_sigaction = tell, .sa_flags = SA_SIGINFO};
    if (masks) action.sa_mask = all;
    EACH(i, numbers) sigaction(numbers[i], &action, NULL);
    sigprocmask(SIG_BLOCK, &all, NULL);
    raise(41); raise(40); raise(40); kill(getpid(), 40); raise(SIGUSR2); raise(SIGUSR2); kill(getpid(), SIGUSR2); kill(getpid(), SIGUSR1); raise(SIGFPE);
    raise(SIGCHLD); signal(SIGCHLD, SIG_DFL); sigpending(&pending); N(sigismember(&pending, SIGCHLD)); N(sigismember(&pending, 40));
    sigprocmask(SIG_UNBLOCK, &all, NULL);
  }
  struct sigaction old;
  signal(SIGTERM, SIG_IGN); sigaction(SIGTERM, NULL, &old); N(old.sa_flags & SA_RESTART); N(sigismember(&old.sa_mask, SIGTERM));
  sigaction(40, NULL, &old); N(sigismember(&old.sa_mask, SIGKILL));
  E(raise(32));
}
