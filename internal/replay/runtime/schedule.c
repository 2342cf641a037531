/* What follows forces the schedule. One thread runs at a time, and hands on at the
   first call of synchronisation that its turn has no room for. Past the last turn,
   all run freely. The threads wait for their turns by polling, in code that
   ThreadSanitizer does not see, so that the turns order nothing for it. */
#define UNSEEN __attribute__((no_sanitize("thread")))
#define WRAP(type, name, ...) type __real_##name(__VA_ARGS__); UNSEEN type __wrap_##name(__VA_ARGS__)

enum { TURNS = sizeof turns / sizeof *turns - 1, MOST_THREADS = 1 << 15, MOST_BARRIERS = 64 };
/* In polls of a millisecond: how long a turn may last, and how long all must wait to be deadlocked. */
enum { LONGEST_TURN = 500, MOST_EXPIRIES = 10, LEAST_DEADLOCK = 1000 };
enum activity { RUNS, WAITS, WAITS_FOR_MUTEX, EXITS, HAS_ENDED };

/* The schedule begins with the first thread that is started, or the first wait at a condition variable. */
static volatile int has_begun, current, taken[TURNS + 1], started = 1, progress;
static volatile struct thread {
  enum activity activity;
  void *waits_at, *(*routine)(void *), *argument;
  int (*c11_routine)(void *), has_timed_out;
} threads[MOST_THREADS];
static __thread int me;

void __sanitizer_symbolize_pc(void *, const char *, char *, size_t) WEAK;

/* Writes a fault of the call that returns to an address, as UBSan would. */
static void complain(void *returns_to, const char *what) {
  char place[4096] = "?";
  const char *log = getenv("LUTRA_LOG");
  if (__sanitizer_symbolize_pc)
    __sanitizer_symbolize_pc(returns_to, "%s:%l", place, sizeof place);
  dprintf(log ? open(log, O_WRONLY | O_CREAT | O_APPEND, 0600) : 2, "%s: runtime error: %s\n", place, what);
}

static void pause_for(long microseconds) { syscall(SYS_nanosleep, &(struct timespec){0, 1000 * microseconds}, 0); }

UNSEEN static void end_turn(int turn) {
  int next = turn + 1;
  while (next < TURNS && threads[turns[next].thread].activity == HAS_ENDED)
    next++;
  __atomic_compare_exchange_n(&current, &turn, next, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

/* Gives the running thread's next turn once that has come, or else TURNS. */
UNSEEN static int await_turn(void) {
  int turn;
  while ((turn = current) < TURNS && turns[turn].thread != me)
    pause_for(50);
  threads[me].has_timed_out |= turn < TURNS && turns[turn].times_out && !taken[turn];
  return turn;
}

UNSEEN static void hand_on(void) {
  int turn = current;
  if (turn < TURNS && turns[turn].thread == me)
    end_turn(turn);
}

/* Waits until the schedule lets the thread synchronise, and reports whether it is to time out. */
UNSEEN static int synchronise(void) {
  int turn;
  if (!has_begun)
    return 0;
  while ((turn = await_turn()) < TURNS && taken[turn] == turns[turn].syncs)
    end_turn(turn);
  taken[turn]++;
  int times_out = threads[me].has_timed_out;
  threads[me].has_timed_out = 0;
  return times_out;
}

UNSEEN static int will_synchronise(void) {
  for (int turn = current; turn < TURNS; turn++)
    if (turns[turn].thread == me && taken[turn] < turns[turn].syncs)
      return 1;
  return 0;
}

UNSEEN static void become(enum activity activity, void *at) {
  threads[me].waits_at = at;
  threads[me].activity = activity;
  progress++;
}

UNSEEN static int count(enum activity activity) {
  int n = 0;
  for (int i = 0; i < started; i++)
    n += threads[i].activity == activity;
  return n;
}

/* A thread that would end the program first lets the others have their turns, and a deadlock show. */
UNSEEN static void let_others_finish(void) {
  for (int turn; has_begun && (turn = await_turn()) < TURNS - 1;)
    end_turn(turn);
  become(EXITS, 0);
  for (int i = 0; LUTRA_DEADLOCKS && i < 2 * LEAST_DEADLOCK && (i < 20 || count(WAITS_FOR_MUTEX) > 1); i++)
    pause_for(1000);
  become(RUNS, 0);
}

/* Ends a turn whose thread spins, and a program that is deadlocked. */
UNSEEN static void *watch(void *unused) {
  for (int turn = -1, turn_age = 0, expiries = 0, seen = -1, age = 0; count(HAS_ENDED) < started; pause_for(1000)) {
    turn_age = has_begun && turn == current ? turn_age + 1 : 0;
    if ((turn = current) < TURNS && turn_age > LONGEST_TURN)
      ++expiries < MOST_EXPIRIES ? end_turn(turn) : (void)(current = TURNS);
    age = seen == progress && !count(RUNS) ? age + 1 : 0;
    seen = progress;
    if (age < LEAST_DEADLOCK)
      continue;
    for (int i = 0; i < started; i++)
      if (threads[i].waits_at)
        complain(threads[i].waits_at, "deadlock");
    if (__gcov_dump)
      __gcov_dump();
    _exit(128 + SIGABRT);
  }
  return unused;
}

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

/* The watching thread takes no signal of the program's. */
__attribute__((constructor(102))) static void begin_watching(void) {
  pthread_t watcher;
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  __real_pthread_create(&watcher, 0, watch, 0);
  pthread_sigmask(SIG_SETMASK, &before, 0);
  pthread_detach(watcher);
  atexit(let_others_finish);
}

UNSEEN static void end_thread(void *unused) {
  become(HAS_ENDED, 0);
  hand_on();
}

UNSEEN static void *run_thread(void *number) {
  void *result;
  volatile struct thread *t = &threads[me = (long)number];
  await_turn();
  pthread_cleanup_push(end_thread, 0);
  result = t->c11_routine ? (void *)(long)t->c11_routine(t->argument) : t->routine(t->argument);
  pthread_cleanup_pop(1);
  return result;
}

UNSEEN static int start_thread(pthread_t *id, const pthread_attr_t *attributes, struct thread t) {
  synchronise();
  has_begun = 1;
  long number = __atomic_fetch_add(&started, 1, __ATOMIC_RELAXED);
  if (number >= MOST_THREADS)
    diverge("the program started more threads than a schedule can name");
  threads[number].routine = t.routine, threads[number].c11_routine = t.c11_routine, threads[number].argument = t.argument;
  int error = __real_pthread_create(id, attributes, run_thread, (void *)number);
  if (error)
    threads[number].activity = HAS_ENDED;
  return error;
}

#define CALLER __builtin_return_address(0)
#define WAITING(activity, at, call) ({ become(activity, at); int result = call; become(RUNS, 0); result; })
#define AT_ONCE(name, type) WRAP(int, name, type *object) { return synchronise(), __real_##name(object); }
#define BLOCKING(name, type) WRAP(int, name, type *object) { return synchronise(), WAITING(WAITS, CALLER, __real_##name(object)); }
#define TIMED(name, type, expired) \
  WRAP(int, name, type *object, const struct timespec *deadline) { return synchronise() ? (expired) : __real_##name(object, deadline); }

AT_ONCE(pthread_mutex_trylock, pthread_mutex_t)
TIMED(pthread_mutex_timedlock, pthread_mutex_t, ETIMEDOUT)
BLOCKING(pthread_spin_lock, pthread_spinlock_t)
AT_ONCE(pthread_spin_trylock, pthread_spinlock_t)
AT_ONCE(pthread_spin_unlock, pthread_spinlock_t)
BLOCKING(pthread_rwlock_rdlock, pthread_rwlock_t)
BLOCKING(pthread_rwlock_wrlock, pthread_rwlock_t)
AT_ONCE(pthread_rwlock_tryrdlock, pthread_rwlock_t)
AT_ONCE(pthread_rwlock_trywrlock, pthread_rwlock_t)
TIMED(pthread_rwlock_timedrdlock, pthread_rwlock_t, ETIMEDOUT)
TIMED(pthread_rwlock_timedwrlock, pthread_rwlock_t, ETIMEDOUT)
AT_ONCE(pthread_rwlock_unlock, pthread_rwlock_t)
AT_ONCE(pthread_cond_signal, pthread_cond_t)
AT_ONCE(pthread_cond_broadcast, pthread_cond_t)
BLOCKING(sem_wait, sem_t)
AT_ONCE(sem_trywait, sem_t)
TIMED(sem_timedwait, sem_t, (errno = ETIMEDOUT, -1))
AT_ONCE(sem_post, sem_t)

int __real_pthread_mutex_lock(pthread_mutex_t *), __real_pthread_mutex_unlock(pthread_mutex_t *), __real_pthread_join(pthread_t, void **);
int __real_pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *);
int __real_pthread_cond_timedwait(pthread_cond_t *, pthread_mutex_t *, const struct timespec *);

/* glibc notes the holder of every mutex, and tests it for the other kinds alone. */
UNSEEN static void check_holder(pthread_mutex_t *m, int should_hold, void *at) {
  int kind = m->__data.__kind & 3, holds = m->__data.__owner == syscall(SYS_gettid);
  if (LUTRA_MISUSE && kind != PTHREAD_MUTEX_RECURSIVE && kind != PTHREAD_MUTEX_ERRORCHECK && holds != should_hold)
    complain(at, "lock-misuse");
}

static int lock(pthread_mutex_t *m, void *at) {
  check_holder(m, 0, at);
  synchronise();
  return WAITING(WAITS_FOR_MUTEX, at, __real_pthread_mutex_lock(m));
}

static int unlock(pthread_mutex_t *m, void *at) {
  synchronise();
  check_holder(m, 1, at);
  return __real_pthread_mutex_unlock(m);
}

/* A wait from which the schedule returns ends just when that says, as a spurious wake-up may. */
UNSEEN static int wait_at(pthread_cond_t *c, pthread_mutex_t *m, const struct timespec *deadline, void *at) {
  synchronise();
  has_begun = 1;
  check_holder(m, 1, at);
  if (!will_synchronise()) {
    hand_on();
    return deadline ? __real_pthread_cond_timedwait(c, m, deadline) : WAITING(WAITS, at, __real_pthread_cond_wait(c, m));
  }
  int error = __real_pthread_mutex_unlock(m);
  if (error)
    return error;
  error = synchronise() ? ETIMEDOUT : 0;
  __real_pthread_mutex_lock(m);
  return error;
}

static int join(pthread_t id, void **returned, void *at) { return synchronise(), WAITING(WAITS, at, __real_pthread_join(id, returned)); }

WEAK int __wrap_pthread_create(pthread_t *id, const pthread_attr_t *a, void *(*f)(void *), void *argument) {
  return start_thread(id, a, (struct thread){.routine = f, .argument = argument});
}
int __wrap_pthread_join(pthread_t id, void **result) { return join(id, result, CALLER); }
int __wrap_pthread_mutex_lock(pthread_mutex_t *m) { return lock(m, CALLER); }
int __wrap_pthread_mutex_unlock(pthread_mutex_t *m) { return unlock(m, CALLER); }
int __wrap_pthread_cond_wait(pthread_cond_t *c, pthread_mutex_t *m) { return wait_at(c, m, 0, CALLER); }
int __wrap_pthread_cond_timedwait(pthread_cond_t *c, pthread_mutex_t *m, const struct timespec *t) { return wait_at(c, m, t, CALLER); }
WRAP(int, pthread_once, pthread_once_t *once, void (*f)(void)) { return synchronise(), __real_pthread_once(once, f); }
WRAP(void, abort, void) { let_others_finish(), __real_abort(); }

WRAP(void, __assert_fail, const char *text, const char *file, unsigned line, const char *function) {
  let_others_finish();
  __real___assert_fail(text, file, line, function);
}

WRAP(void, pthread_exit, void *result) {
  if (!me)
    end_thread(0);
  __real_pthread_exit(result);
}

/* A thread that is not the last to come to a barrier has to hand on before it waits. */
static volatile struct barrier {
  pthread_barrier_t *at;
  unsigned count, arrived;
} barriers[MOST_BARRIERS];

UNSEEN static volatile struct barrier *barrier_at(pthread_barrier_t *at) {
  int i = 0;
  while (barriers[i].at && barriers[i].at != at && i < MOST_BARRIERS - 1)
    i++;
  return &barriers[i];
}

WRAP(int, pthread_barrier_init, pthread_barrier_t *at, const pthread_barrierattr_t *attributes, unsigned count) {
  volatile struct barrier *b = barrier_at(at);
  b->at = at, b->count = count, b->arrived = 0;
  return __real_pthread_barrier_init(at, attributes, count);
}

WRAP(int, pthread_barrier_wait, pthread_barrier_t *at) {
  volatile struct barrier *b = barrier_at(at);
  synchronise();
  if (b->at != at)
    return WAITING(WAITS, CALLER, __real_pthread_barrier_wait(at));
  if (__atomic_add_fetch(&b->arrived, 1, __ATOMIC_RELAXED) % b->count == 0)
    return __real_pthread_barrier_wait(at), PTHREAD_BARRIER_SERIAL_THREAD;
  hand_on();
  WAITING(WAITS, CALLER, __real_pthread_barrier_wait(at));
  return synchronise(), 0;
}

/* C11's functions are glibc's pthreads under other names, which no sanitizer knows. */
static int c11_result(int error) { return !error ? 0 : error == EBUSY ? 1 : error == ETIMEDOUT ? 4 : 2; }

WEAK int __wrap_thrd_create(pthread_t *id, int (*f)(void *), void *argument) {
  return c11_result(start_thread(id, 0, (struct thread){.c11_routine = f, .argument = argument}));
}

int __wrap_thrd_join(pthread_t id, int *result) {
  void *returned;
  int error = join(id, &returned, CALLER);
  if (!error && result)
    *result = (long)returned;
  return c11_result(error);
}

void __wrap_thrd_exit(int result) { __wrap_pthread_exit((void *)(long)result); }
void __wrap_call_once(pthread_once_t *once, void (*f)(void)) { __wrap_pthread_once(once, f); }
int __wrap_mtx_lock(pthread_mutex_t *m) { return c11_result(lock(m, CALLER)); }
int __wrap_mtx_trylock(pthread_mutex_t *m) { return c11_result(__wrap_pthread_mutex_trylock(m)); }
int __wrap_mtx_timedlock(pthread_mutex_t *m, const struct timespec *t) { return c11_result(__wrap_pthread_mutex_timedlock(m, t)); }
int __wrap_mtx_unlock(pthread_mutex_t *m) { return c11_result(unlock(m, CALLER)); }
int __wrap_cnd_signal(pthread_cond_t *c) { return c11_result(__wrap_pthread_cond_signal(c)); }
int __wrap_cnd_broadcast(pthread_cond_t *c) { return c11_result(__wrap_pthread_cond_broadcast(c)); }
int __wrap_cnd_wait(pthread_cond_t *c, pthread_mutex_t *m) { return c11_result(wait_at(c, m, 0, CALLER)); }
int __wrap_cnd_timedwait(pthread_cond_t *c, pthread_mutex_t *m, const struct timespec *t) { return c11_result(wait_at(c, m, t, CALLER)); }
