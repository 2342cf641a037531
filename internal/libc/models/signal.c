/* Signals. The only ones that arrive are those that the program sends itself. */
#include <lutra/files.h>
#include <signal.h>

int __lutra_process_id(void);
extern void (*__lutra_abort_hook)(void);

#define BIT(number) (1ULL << (number) - 1)
#define IS_SIGNAL(number) IN_RANGE(number, 1, 64)
#define IS_RESERVED(number) IN_RANGE(number, 32, 33) /* by the thread library */
#define MASK(set) (*(u64 *)(set))
#define UNBLOCKABLE (BIT(SIGKILL) | BIT(SIGSTOP))

/* Code that ran before the entry may have installed a handler or blocked a signal. */
#define NOTE_SIGNALS() (__lutra_premise(SIGNALS_PREMISE), __lutra_premise(STATE_PREMISE))

static struct action {
  __sighandler_t handler;
  u64 mask;
  int flags;
} actions[65];
static u64 blocked;

/* Linux keeps what raise sends to the thread apart from what kill sends to the process,
   and delivers it first. Only real-time signals queue: the others count up to one. */
enum receiver { THREAD, PROCESS };
static struct {
  u64 set;
  int counts[65];
} pending[2];

enum { FIRST_REAL_TIME = 32, SENT_BY_KILL = 0, SENT_BY_RAISE = -6, HAS_RESTORER = 0x04000000, CONTEXT_SIZE = 968 };
#define SYNCHRONOUS (BIT(SIGILL) | BIT(SIGTRAP) | BIT(SIGBUS) | BIT(SIGFPE) | BIT(SIGSEGV) | BIT(SIGSYS))
#define IGNORED_BY_DEFAULT (BIT(SIGCHLD) | BIT(SIGCONT) | BIT(SIGURG) | BIT(SIGWINCH))

static void act_by_default(int number) {
  if (BIT(number) & IGNORED_BY_DEFAULT)
    return;
  if (number == SIGABRT)
    __lutra_abort();
  if (IN_RANGE(number, SIGSTOP, SIGTTOU))
    __lutra_refuse("a signal that stops the process");
  __lutra_exit(128 + number);
}

/* Takes the next signal that is not blocked from a receiver, or gives 0. */
static int take(enum receiver from) {
  u64 ready = pending[from].set & ~blocked;
  if (!ready)
    return 0;
  int number = 1 + __builtin_ctzll(ready & SYNCHRONOUS ? ready & SYNCHRONOUS : ready);
  if (--pending[from].counts[number = __lutra_split(number)] == 0)
    pending[from].set &= ~BIT(number);
  return number;
}

static void handle(int number, enum receiver from, const struct action *action) {
  if (!(action->flags & SA_SIGINFO))
    return action->handler(number);
  siginfo_t info = {number, 0, from == THREAD ? SENT_BY_RAISE : SENT_BY_KILL};
  info.si_pid = __lutra_process_id();
  info.si_uid = USER;
  u64 context[CONTEXT_SIZE / sizeof(u64)] = {0};
  ((void (*)(int, siginfo_t *, void *))action->handler)(number, &info, context);
}

static void deliver(void) {
  for (;;) {
    enum receiver from = pending[THREAD].set & ~blocked ? THREAD : PROCESS;
    int number = take(from);
    if (!number)
      return;
    struct action action = actions[number];
    if (action.handler == SIG_DFL)
      act_by_default(number);
    if (action.handler == SIG_DFL || action.handler == SIG_IGN)
      continue;
    if (action.flags & SA_RESETHAND)
      actions[number].handler = SIG_DFL;
    u64 before = blocked;
    blocked |= action.mask | (action.flags & SA_NODEFER ? 0 : BIT(number));
    deliver(); /* the kernel stacks the handlers of all that are ready, so the last runs first */
    handle(number, from, &action);
    blocked = before;
  }
}

static int send(int number, enum receiver to) {
  if (!IN_RANGE(number, 0, 64))
    return FAIL(EINVAL);
  if ((number = __lutra_split(number))) {
    pending[to].set |= BIT(number);
    pending[to].counts[number] = number < FIRST_REAL_TIME ? 1 : pending[to].counts[number] + 1;
  }
  deliver();
  return 0;
}

static void send_abort(void) {
  blocked &= ~BIT(SIGABRT);
  send(SIGABRT, THREAD);
}

static void discard(int number) {
  for (enum receiver of = THREAD; of <= PROCESS; of++) {
    pending[of].set &= ~BIT(number);
    pending[of].counts[number] = 0;
  }
}

static int install(int number, const struct action *new, struct action *old) {
  if (!IS_SIGNAL(number) || IS_RESERVED(number) || new && BIT(number) & UNBLOCKABLE)
    return FAIL(EINVAL);
  NOTE_SIGNALS();
  number = __lutra_split(number);
  *old = actions[number];
  if (new)
    actions[number] = (struct action){new->handler, new->mask & ~UNBLOCKABLE, new->flags | HAS_RESTORER};
  if (new && (new->handler == SIG_IGN || new->handler == SIG_DFL && BIT(number) & IGNORED_BY_DEFAULT))
    discard(number);
  if (number == SIGABRT)
    __lutra_abort_hook = send_abort;
  /* Nothing is ready. The call shows analyses that the handler may run from here on, so
     that the premise covers what it can reach. */
  if (!(pending[THREAD].set | pending[PROCESS].set))
    deliver();
  return 0;
}

static __sighandler_t set_handler(int number, __sighandler_t handler, int flags) {
  struct action old;
  return install(number, &(struct action){handler, flags & SA_NODEFER || !IS_SIGNAL(number) ? 0 : BIT(number), flags}, &old) ? SIG_ERR : old.handler;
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

int raise(int number) {
  NOTE_SIGNALS();
  return IS_RESERVED(number) ? FAIL(EINVAL) : send(number, THREAD);
}

int kill(pid_t process, int number) {
  if (process != __lutra_process_id())
    __lutra_refuse("a signal to another process");
  NOTE_SIGNALS();
  return send(number, PROCESS);
}

u64 __lutra_blocked_signals(void) { return blocked; }

int __lutra_sigprocmask(int how, const sigset_t *set, sigset_t *old) {
  u64 before = blocked;
  if (set && !IN_RANGE(how, SIG_BLOCK, SIG_SETMASK))
    return FAIL(EINVAL);
  if (set)
    blocked = (how == SIG_BLOCK ? blocked | MASK(set) : how == SIG_UNBLOCK ? blocked & ~MASK(set) : MASK(set)) &
              ~(UNBLOCKABLE | BIT(32) | BIT(33));
  if (old)
    MASK(old) = before;
  deliver();
  return 0;
}

int sigprocmask(int how, const sigset_t *set, sigset_t *old) {
  NOTE_SIGNALS();
  return __lutra_sigprocmask(how, set, old);
}

static int assign(sigset_t *set, u64 mask) {
  MASK(set) = mask;
  return 0;
}

int sigpending(sigset_t *set) {
  NOTE_SIGNALS();
  return assign(set, (pending[THREAD].set | pending[PROCESS].set) & blocked);
}

int sigemptyset(sigset_t *set) { return assign(set, 0); }
int sigfillset(sigset_t *set) { return assign(set, ~(BIT(32) | BIT(33))); }
int sigaddset(sigset_t *set, int n) { return IS_SIGNAL(n) & !IS_RESERVED(n) ? assign(set, MASK(set) | BIT(n)) : FAIL(EINVAL); }
int sigdelset(sigset_t *set, int n) { return IS_SIGNAL(n) & !IS_RESERVED(n) ? assign(set, MASK(set) & ~BIT(n)) : FAIL(EINVAL); }
int sigismember(const sigset_t *set, int n) { return IS_SIGNAL(n) ? (MASK(set) & BIT(n)) != 0 : FAIL(EINVAL); }
