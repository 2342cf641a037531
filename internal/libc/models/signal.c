/* Signals. The only ones that arrive are those that the program sends itself. */
#include <lutra/errors.h>
#include <lutra/model.h>
#include <signal.h>

int __lutra_process_id(void);
extern void (*__lutra_abort_hook)(void);

#define BIT(number) (1ULL << (number) - 1)
#define IS_SIGNAL(number) IN_RANGE(number, 1, 64)
#define IS_RESERVED(number) IN_RANGE(number, 32, 33) /* by the thread library */
#define MASK(set) (*(u64 *)(set))
#define UNBLOCKABLE (BIT(SIGKILL) | BIT(SIGSTOP))

static struct action {
  __sighandler_t handler;
  u64 mask;
  int flags;
} actions[65];
static u64 blocked, pending;

static void act_by_default(int number) {
  if (BIT(number) & (BIT(SIGCHLD) | BIT(SIGCONT) | BIT(SIGURG) | BIT(SIGWINCH)))
    return;
  if (number == SIGABRT)
    __lutra_abort();
  if (IN_RANGE(number, SIGSTOP, SIGTTOU))
    __lutra_refuse("a signal that stops the process");
  __lutra_exit(128 + number);
}

static void deliver(void) {
  for (int number = 1; pending & ~blocked; number = number % 64 + 1) {
    if (!(pending & ~blocked & BIT(number)))
      continue;
    pending &= ~BIT(number);
    struct action action = actions[number];
    if (action.handler == SIG_DFL)
      act_by_default(number);
    if (action.handler == SIG_DFL || action.handler == SIG_IGN)
      continue;
    if (action.flags & SA_RESETHAND)
      actions[number].handler = SIG_DFL;
    u64 before = blocked;
    blocked |= action.mask | (action.flags & SA_NODEFER ? 0 : BIT(number));
    if (action.flags & SA_SIGINFO)
      ((void (*)(int, siginfo_t *, void *))action.handler)(number, &(siginfo_t){number}, NULL);
    else
      action.handler(number);
    blocked = before;
  }
}

static int send(int number) {
  if (!IN_RANGE(number, 0, 64))
    return FAIL(EINVAL);
  if (number)
    pending |= BIT(__lutra_split(number));
  deliver();
  return 0;
}

static void send_abort(void) {
  blocked &= ~BIT(SIGABRT);
  send(SIGABRT);
}

static int install(int number, const struct action *new, struct action *old) {
  if (!IS_SIGNAL(number) || IS_RESERVED(number) || new && BIT(number) & UNBLOCKABLE)
    return FAIL(EINVAL);
  __lutra_premise(ENVIRONMENT_PREMISE);
  number = __lutra_split(number);
  *old = actions[number];
  if (new)
    actions[number] = *new;
  if (new && new->handler == SIG_IGN)
    pending &= ~BIT(number);
  if (number == SIGABRT)
    __lutra_abort_hook = send_abort;
  return 0;
}

static __sighandler_t set_handler(int number, __sighandler_t handler, int flags) {
  struct action old;
  return install(number, &(struct action){handler, 0, flags}, &old) ? SIG_ERR : old.handler;
}

__sighandler_t signal(int number, __sighandler_t handler) { return set_handler(number, handler, SA_RESTART); }
__sighandler_t __sysv_signal(int number, __sighandler_t handler) { return set_handler(number, handler, SA_RESETHAND | SA_NODEFER); }

int sigaction(int number, const struct sigaction *new, struct sigaction *old) {
  struct action before;
  if (install(number, new ? &(struct action){new->sa_handler, MASK(&new->sa_mask), new->sa_flags} : NULL, &before))
    return -1;
  if (old) {
    *old = (struct sigaction){.sa_handler = before.handler, .sa_flags = before.flags};
    MASK(&old->sa_mask) = before.mask;
  }
  return 0;
}

int raise(int number) { return send(number); }

int kill(pid_t process, int number) {
  if (process != __lutra_process_id())
    __lutra_refuse("a signal to another process");
  return send(number);
}

int __lutra_sigprocmask(int how, const sigset_t *set, sigset_t *old) {
  u64 before = blocked;
  if (set && !IN_RANGE(how, SIG_BLOCK, SIG_SETMASK))
    return FAIL(EINVAL);
  if (set)
    blocked = (how == SIG_BLOCK ? blocked | MASK(set) : how == SIG_UNBLOCK ? blocked & ~MASK(set) : MASK(set)) & ~UNBLOCKABLE;
  if (old)
    MASK(old) = before;
  deliver();
  return 0;
}

int sigprocmask(int how, const sigset_t *set, sigset_t *old) { return __lutra_sigprocmask(how, set, old); }

static int assign(sigset_t *set, u64 mask) {
  MASK(set) = mask;
  return 0;
}

int sigpending(sigset_t *set) { return assign(set, pending); }
int sigemptyset(sigset_t *set) { return assign(set, 0); }
int sigfillset(sigset_t *set) { return assign(set, ~(BIT(32) | BIT(33))); }
int sigaddset(sigset_t *set, int n) { return IS_SIGNAL(n) & !IS_RESERVED(n) ? assign(set, MASK(set) | BIT(n)) : FAIL(EINVAL); }
int sigdelset(sigset_t *set, int n) { return IS_SIGNAL(n) & !IS_RESERVED(n) ? assign(set, MASK(set) & ~BIT(n)) : FAIL(EINVAL); }
int sigismember(const sigset_t *set, int n) { return IS_SIGNAL(n) ? (MASK(set) & BIT(n)) != 0 : FAIL(EINVAL); }
