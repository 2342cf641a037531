/* What follows is the same for every witness. Each function that a program may
   define for itself is weak, so that the program's own takes its place. */
#define WEAK __attribute__((weak))

void __gcov_dump(void) WEAK;

/* The run has left the path that the witness describes. */
static void diverge(const char *why) {
  const char *note = getenv("LUTRA_DIVERGED");
  int to = note ? open(note, O_WRONLY | O_CREAT, 0600) : 2;
  dprintf(to, "%s\n", why);
  if (__gcov_dump)
    __gcov_dump();
  _exit(125);
}

/* Inputs past the end of the witness are zero: it stops at its target. */
__attribute__((no_sanitize("thread"))) static void next_input(void *at, size_t size) {
  static size_t next;
  if (!inputs[next].name) {
    memset(at, 0, size);
    return;
  }
  if (inputs[next].size != size)
    diverge("the program asked for an input of another size than the witness has");
  memcpy(at, inputs[next++].bytes, size);
}

static void assume(int holds) {
  if (!holds)
    diverge("an assumption of the program does not hold");
}

/* The name of this function tells a failed assertion from an abort. */
__attribute__((noinline)) static void lutra_assertion_failed(void) { abort(); }

#define NONDET(name, type) \
  WEAK type __VERIFIER_nondet_##name(void) { type input; next_input(&input, sizeof input); return input; }
NONDET(bool, _Bool)
NONDET(_Bool, _Bool)
NONDET(char, char)
NONDET(schar, signed char)
NONDET(uchar, unsigned char)
NONDET(unsigned_char, unsigned char)
NONDET(short, short)
NONDET(ushort, unsigned short)
NONDET(int, int)
NONDET(uint, unsigned)
NONDET(unsigned, unsigned)
NONDET(unsigned_int, unsigned)
NONDET(long, long)
NONDET(ulong, unsigned long)
NONDET(unsigned_long, unsigned long)
NONDET(longlong, long long)
NONDET(ulonglong, unsigned long long)
NONDET(size_t, size_t)
NONDET(loff_t, long long)
NONDET(sector_t, unsigned long long)
NONDET(pthread_t, unsigned long)
NONDET(u8, uint8_t)
NONDET(u16, uint16_t)
NONDET(u32, uint32_t)
NONDET(u64, uint64_t)
NONDET(pointer, void *)
NONDET(pchar, char *)
NONDET(float, float)
NONDET(double, double)
#ifdef __SIZEOF_INT128__
NONDET(int128, __int128)
NONDET(uint128, unsigned __int128)
#endif
WEAK void __VERIFIER_nondet_memory(void *at, size_t size) { next_input(at, size); }
WEAK void __VERIFIER_assume(int holds) { assume(holds); }
WEAK void __VERIFIER_atomic_begin(void) {}
WEAK void __VERIFIER_atomic_end(void) {}
WEAK void __VERIFIER_error(void) { lutra_assertion_failed(); }
WEAK void reach_error(void) { lutra_assertion_failed(); }
WEAK void assert(int holds) { if (!holds) lutra_assertion_failed(); }

WEAK void lutra_symbolic(void *at, size_t size, const char *name) { next_input(at, size); }
WEAK void lutra_assume(int holds) { assume(holds); }

WEAK void klee_make_symbolic(void *at, size_t size, const char *name) { next_input(at, size); }
WEAK void klee_assume(uintptr_t holds) { assume(holds != 0); }
WEAK int klee_int(const char *name) { int input; next_input(&input, sizeof input); return input; }
WEAK int klee_range(int begin, int end, const char *name) {
  int input = begin;
  if (begin >= end)
    lutra_assertion_failed();
  if (begin + 1 < end)
    next_input(&input, sizeof input);
  assume(begin <= input && input < end);
  return input;
}
WEAK uintptr_t klee_choose(uintptr_t count) {
  uintptr_t input;
  next_input(&input, sizeof input);
  assume(input < count);
  return input;
}
WEAK void klee_silent_exit(int status) { _exit(status); }
WEAK void klee_abort(void) { lutra_assertion_failed(); }
WEAK void klee_assert(int holds) { if (!holds) lutra_assertion_failed(); }
WEAK void klee_assert_fail(const char *text, const char *file, unsigned line, const char *in) { lutra_assertion_failed(); }
WEAK void klee_report_error(const char *file, int line, const char *text, const char *suffix) { lutra_assertion_failed(); }
WEAK unsigned klee_is_symbolic(uintptr_t value) { return 0; }
WEAK int32_t klee_get_value_i32(int32_t value) { return value; }
WEAK int64_t klee_get_value_i64(int64_t value) { return value; }
WEAK long klee_get_valuel(long value) { return value; }
WEAK long long klee_get_valuell(long long value) { return value; }
WEAK void klee_check_memory_access(const void *at, size_t size) {
  for (const volatile char *p = at; size > 0; size--)
    (void)*p++;
}
WEAK float klee_get_valuef(float value) { return value; }
WEAK double klee_get_valued(double value) { return value; }
WEAK int klee_get_errno(void) { return errno; }
WEAK unsigned klee_is_replay(void) { return 0; } /* as in the search, so that the run takes the same path */
WEAK void klee_set_forking(unsigned enable) {}
WEAK void klee_mark_global(void *object) {}
WEAK void klee_print_range(const char *name, int value) {}
WEAK void klee_posix_prefer_cex(void *object, uintptr_t condition) {}
WEAK void klee_prefer_cex(void *object, uintptr_t condition) {}
WEAK void klee_print_expr(const char *text, ...) {}
WEAK void klee_warning(const char *text) {}
WEAK void klee_warning_once(const char *text) {}
WEAK void klee_stack_trace(void) {}
WEAK void klee_open_merge(void) {}
WEAK void klee_close_merge(void) {}

static void write_all(int to, const struct item *item) {
  if (to < 0 || write(to, item->bytes, item->size) != (ssize_t)item->size)
    diverge("cannot write the witness's standard input or files");
}

/* Files go to a new folder, so that none of the user's is overwritten. */
static void make_files(void) {
  char folder[] = "lutra-files-XXXXXX";
  if (!mkdtemp(folder) || chdir(folder) != 0)
    diverge("cannot make a folder for the witness's files");
  for (const struct item *file = files; file->name; file++) {
    char *path = strdup(file->name);
    for (char *slash = path; (slash = strchr(slash, '/')); *slash++ = '/') {
      *slash = 0;
      mkdir(path, 0755);
    }
    int to = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    write_all(to, file);
    close(to);
    free(path);
  }
}

#ifdef LUTRA_COVERAGE
static void keep_coverage(int number) {
  __gcov_dump();
  signal(number, SIG_DFL);
  raise(number);
}
#endif

#ifdef LUTRA_SANITIZED
/* AddressSanitizer gives a request for no bytes one, which hides its use. */
int __sanitizer_get_ownership(const volatile void *);
void __asan_poison_memory_region(const volatile void *, size_t);
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);

static void *guard(void *object, int is_empty) {
  if (is_empty && object && __sanitizer_get_ownership(object))
    __asan_poison_memory_region(object, 1);
  return object;
}

WEAK void *__wrap_malloc(size_t size) { return guard(__real_malloc(size), !size); }
WEAK void *__wrap_calloc(size_t count, size_t size) { return guard(__real_calloc(count, size), !count || !size); }
WEAK void *__wrap_realloc(void *old, size_t size) { return guard(__real_realloc(old, size), !size); }

/* A call through a bad pointer faults at its target, which has no frame, and
   the sanitizer's stack then lacks the caller. So the signal's context is moved
   back to the call before the sanitizer's own handler sees it. */
static struct sigaction sanitizer_action;

static void return_to_caller(int number, siginfo_t *info, void *context) {
  mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
#if defined __x86_64__ || defined __i386__
#ifdef __x86_64__
  greg_t *pc = &machine->gregs[REG_RIP], *sp = &machine->gregs[REG_RSP];
#else
  greg_t *pc = &machine->gregs[REG_EIP], *sp = &machine->gregs[REG_ESP];
#endif
  if ((void *)*pc == info->si_addr && info->si_code != SI_KERNEL) {
    *pc = *(greg_t *)*sp - 1;
    *sp += sizeof(greg_t);
  }
#elif defined __aarch64__
  if ((void *)machine->pc == info->si_addr)
    machine->pc = machine->regs[30] - 4;
#endif
  sanitizer_action.sa_sigaction(number, info, context);
}

static void watch_calls(void) {
  sigaction(SIGSEGV, 0, &sanitizer_action);
  struct sigaction ours = sanitizer_action;
  ours.sa_sigaction = return_to_caller;
  if (ours.sa_flags & SA_SIGINFO)
    sigaction(SIGSEGV, &ours, 0);
}
#endif

/* While this is set, a call of the C library is the program's own, and counts
   towards the one that is to fail. */
int lutra_is_running;

/* This runs before the program's own constructors, which may read input. */
__attribute__((constructor(101))) static void prepare(void) {
  const char *started = getenv("LUTRA_STARTED");
  if (started)
    mkdir(started, 0700);
  char name[] = "lutra-stdin-XXXXXX";
  int from = mkstemp(name);
  write_all(from, &standard_input);
  unlink(name);
  lseek(from, 0, SEEK_SET);
  if (from != 0) {
    dup2(from, 0);
    close(from);
  }
  if (files[0].name)
    make_files();
#ifdef LUTRA_SANITIZED
  watch_calls();
#endif
#ifdef LUTRA_COVERAGE
  signal(SIGABRT, keep_coverage);
  signal(SIGSEGV, keep_coverage);
  signal(SIGFPE, keep_coverage);
#endif
  lutra_is_running = 1;
}

/* Each argument, and the vector, is a heap object of its own, so that a read
   past its end is seen. The global keeps them from counting as leaks. */
char **lutra_arguments;

#ifdef LUTRA_ENTRY
int LUTRA_ENTRY(void);
#else
int __real_main(int, char **, char **) WEAK;
int LLVMFuzzerInitialize(int *, char ***) WEAK, LLVMFuzzerTestOneInput(const uint8_t *, size_t) WEAK;

/* What libFuzzer does with one input. That lies within a block, so that it is not the harness's to free. */
static int call_fuzz_target(int argc, char **argv) {
  if (LLVMFuzzerInitialize)
    LLVMFuzzerInitialize(&argc, &argv);
  enum { MARGIN = 16 };
  lutra_is_running = 0;
  uint8_t *block = malloc(MARGIN + standard_input.size), *data = block + MARGIN;
  lutra_is_running = 1;
#ifdef LUTRA_SANITIZED
  __asan_poison_memory_region(block, MARGIN);
#endif
  memcpy(data, standard_input.bytes, standard_input.size);
  LLVMFuzzerTestOneInput(data, standard_input.size);
  free(block);
  return 0;
}
#endif

/* A stale pointer in a frame that has ended would hide a leak from LeakSanitizer. */
__attribute__((noinline, no_sanitize_address)) static int after_clearing_stack(int status) {
  volatile char dead_frames[1 << 16];
  for (size_t i = 0; i < sizeof dead_frames; i++)
    dead_frames[i] = 0;
  return status;
}

int __wrap_main(int argc, char **argv, char **unused) {
  static char *no_variables[1];
  lutra_is_running = 0;
  argc = sizeof arguments / sizeof *arguments - 1;
  lutra_arguments = argv = calloc(argc + 1, sizeof *argv);
  for (int i = 0; i < argc; i++)
    argv[i] = memcpy(calloc(arguments[i].size + 1, 1), arguments[i].bytes, arguments[i].size);
  lutra_is_running = 1;
#ifdef LUTRA_ENTRY
  LUTRA_ENTRY();
  return after_clearing_stack(0);
#else
  return after_clearing_stack(__real_main ? __real_main(argc, argv, no_variables) : call_fuzz_target(argc, argv));
#endif
}
