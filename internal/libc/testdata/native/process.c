#include "show.h"
#include <err.h>
#include <error.h>
#include <malloc.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>

static jmp_buf back;
static void dive(int depth) { depth ? dive(depth - 1) : longjmp(back, 0); }
static void last(void) { puts("last"); }
static void late(void) { puts("late"); }
static void first(int status, void *text) { printf("%s %d\n", (char *)text, status); atexit(late); }
static void caught(int number) { printf("caught %d\n", number); }
static void detailed(int number, siginfo_t *info, void *context) { printf("detailed %d\n", info->si_signo); }
static void unwind(int number) { siglongjmp(back, 1); }
static void escape(int number) { longjmp(back, 2); }

int main(void) {
  S(getenv("A")); E(setenv("A", "1", 0)); E(setenv("A", "2", 0)); S(getenv("A")); E(setenv("A", "3", 1)); E(setenv("B=", "", 1));
  E(putenv("AB=4")); S(getenv("AB"));
  for (char **entry = environ; *entry; entry++) S(*entry);
  E(unsetenv("A")); S(getenv("A")); S(environ[0]); clearenv(); S(getenv("AB"));

  char *p = calloc(3, 2);
  N(p[5]); strcpy(p, "abc"); S(p = realloc(p, 99)); S(p = reallocarray(p, 2, 4)); N(malloc_usable_size(p) >= 8); N(realloc(p, 0) == NULL);
  volatile size_t vast = SIZE_MAX / 2 + 1;
  E(malloc(vast) ? 0 : -1); E(calloc(vast, 2) ? 0 : -1); E(reallocarray(NULL, vast, 4) ? 0 : -1);
  void *aligned;
  N(posix_memalign(&aligned, 3, 1)); N(posix_memalign(&aligned, 256, 1)); N((uintptr_t)aligned % 256); N((uintptr_t)aligned_alloc(4096, 8) % 4096);

  int jumped = setjmp(back);
  N(jumped);
  if (jumped == 0) dive(3);
  if (jumped == 1) { signal(SIGABRT, escape); abort(); }

  signal(SIGHUP, unwind);
  for (volatile int round = 0; round < 4; round++)
    if (sigsetjmp(back, round < 2) == 0) { raise(SIGHUP); printf("blocked in round %d\n", round); }

  signal(SIGHUP, SIG_IGN);
  N(signal(SIGUSR1, caught) == SIG_DFL); E(raise(SIGUSR1)); N(signal(SIGUSR1, SIG_IGN) == caught); E(raise(SIGUSR1));
  N(signal(SIGKILL, caught) == SIG_ERR); E(raise(99)); E(raise(SIGCHLD));
  struct sigaction action = {.sa_sigaction = detailed, .sa_flags = SA_SIGINFO | SA_RESETHAND};
  sigset_t set;
  sigemptyset(&set); E(sigaddset(&set, SIGUSR2)); E(sigaddset(&set, 0)); E(sigaction(SIGUSR2, &action, NULL)); E(sigprocmask(SIG_BLOCK, &set, NULL));
  E(kill(getpid(), SIGUSR2)); sigpending(&set); N(sigismember(&set, SIGUSR2)); E(sigprocmask(SIG_UNBLOCK, &set, NULL));
  sigaction(SIGUSR2, NULL, &action); N(action.sa_handler == SIG_DFL);
  E(wait(NULL)); N(getuid() == geteuid()); N(sysconf(_SC_PAGESIZE));

  S(program_invocation_short_name);
  program_invocation_name = "dir/name";
  program_invocation_short_name = "name";
  error(0, ENOENT, "%s", "a"); error(0, 0, "b"); error_at_line(0, EBADF, "f.c", 3, "c%d", 1); N(error_message_count);
  errno = EEXIST; warn("%d", 1); warnx("x"); errno = EEXIST; warn(NULL);
  atexit(last);
  on_exit(first, "first");
  error(3, 0, "fatal");
}
