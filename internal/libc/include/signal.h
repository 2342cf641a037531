#ifndef _SIGNAL_H
#define _SIGNAL_H 1
#include <features.h>
typedef int sig_atomic_t;
typedef void (*__sighandler_t)(int);
#define SIG_DFL ((__sighandler_t)0)
#define SIG_IGN ((__sighandler_t)1)
#define SIG_ERR ((__sighandler_t)-1)
#define SIGHUP 1
#define SIGINT 2
#define SIGQUIT 3
#define SIGILL 4
#define SIGTRAP 5
#define SIGABRT 6
#define SIGBUS 7
#define SIGFPE 8
#define SIGKILL 9
#define SIGUSR1 10
#define SIGSEGV 11
#define SIGUSR2 12
#define SIGPIPE 13
#define SIGALRM 14
#define SIGTERM 15
#define SIGSTKFLT 16
#define SIGCHLD 17
#define SIGCONT 18
#define SIGSTOP 19
#define SIGTSTP 20
#define SIGTTIN 21
#define SIGTTOU 22
#define SIGURG 23
#define SIGXCPU 24
#define SIGXFSZ 25
#define SIGVTALRM 26
#define SIGPROF 27
#define SIGWINCH 28
#define SIGIO 29
#define SIGPWR 30
#define SIGSYS 31
#define SIGIOT 6
#define SIGPOLL 29
#define SIGRTMIN 34
#define SIGRTMAX 64
#define _NSIG 65
#ifdef __SIGNAL_RESETS
__sighandler_t signal(int, __sighandler_t) __asm__("__sysv_signal");
#else
__sighandler_t signal(int, __sighandler_t);
#endif
int raise(int);
#ifdef __USE_POSIX
#include <lutra/timespec.h>
#include <sys/types.h>
typedef struct {
  unsigned long __val[128 / sizeof(long)];
} sigset_t;
union sigval {
  int sival_int;
  void *sival_ptr;
};
typedef struct {
  int si_signo, si_errno, si_code;
  union {
    struct {
      pid_t si_pid;
      uid_t si_uid;
      union {
        int si_status;
        union sigval si_value;
      };
    };
    void *si_addr;
    int __room[sizeof(long) == 8 ? 28 : 29];
  };
} siginfo_t;
typedef struct {
  void *ss_sp;
  int ss_flags;
  size_t ss_size;
} stack_t;
struct sigaction {
  union {
    __sighandler_t sa_handler;
    void (*sa_sigaction)(int, siginfo_t *, void *);
  };
  sigset_t sa_mask;
  int sa_flags;
  void (*sa_restorer)(void);
};
#define SIG_BLOCK 0
#define SIG_UNBLOCK 1
#define SIG_SETMASK 2
#define SA_NOCLDSTOP 1
#define SA_NOCLDWAIT 2
#define SA_SIGINFO 4
#define SA_ONSTACK 0x08000000
#define SA_RESTART 0x10000000
#define SA_NODEFER 0x40000000
#define SA_RESETHAND 0x80000000
int sigaction(int, const struct sigaction *, struct sigaction *), kill(pid_t, int), killpg(pid_t, int);
int sigemptyset(sigset_t *), sigfillset(sigset_t *), sigaddset(sigset_t *, int), sigdelset(sigset_t *, int);
int sigismember(const sigset_t *, int), sigprocmask(int, const sigset_t *, sigset_t *), sigpending(sigset_t *);
int sigsuspend(const sigset_t *), sigwait(const sigset_t *, int *), sigaltstack(const stack_t *, stack_t *);
void psignal(int, const char *);
#endif
#ifdef __USE_MISC
#define NSIG 65
typedef __sighandler_t sig_t;
#endif
#ifdef __USE_GNU
typedef __sighandler_t sighandler_t;
#endif
#endif
