/* Who and where the process is. */
#include <lutra/files.h>
#include <lutra/threads.h>

enum { MOST_PROCESSES = 1 << 22 };

static int self;

static int own_number(void) {
  if (!self)
    self = 1 + ((__lutra_arbitrary() ^ 4095) & MOST_PROCESSES - 1);
  return self;
}

int __lutra_process_id(void) { return own_number(); }
/* Numbers rise, and start again from the lowest. */
int __lutra_new_process(void) {
  static int made;
  __lutra_premise(SYSTEM_PREMISE);
  return 2 + (own_number() + made++) % (MOST_PROCESSES - 2u);
}

/* A child has only the thread that forked, and memory as the others happened to leave it. */
void __lutra_become_process(int number) {
  if (HAS_THREADS() && __lutra_unjoined)
    __lutra_refuse("the child of a fork beside other threads");
  self = number;
}

int getpid(void) { return own_number(); }

/* The parent may end at any time, or be in another namespace, which gives 0. */
int getppid(void) { return (1 + (__lutra_arbitrary() ^ 4095)) & MOST_PROCESSES - 1; }

static long given(long value) {
  __lutra_premise(ENVIRONMENT_PREMISE);
  return value;
}

unsigned getuid(void) { return given(USER); }
unsigned geteuid(void) { return given(USER); }
unsigned getgid(void) { return given(USER); }
unsigned getegid(void) { return given(USER); }

#if defined __x86_64__ || defined __i386__
#define BYTES_IN_PAGE 4096
#else
#define BYTES_IN_PAGE given(4096)
#endif

int getpagesize(void) { return BYTES_IN_PAGE; }

long sysconf(int name) {
  enum { CLOCK_TICKS = 2, PAGE_SIZE = 30, LINE_MAX = 43, PROCESSORS = 83, ONLINE_PROCESSORS };
  switch (name) {
  case CLOCK_TICKS: return 100;
  case PAGE_SIZE: return BYTES_IN_PAGE;
  case LINE_MAX: return 2048;
  case PROCESSORS: case ONLINE_PROCESSORS: return given(1);
  }
  __lutra_refuse("this name in sysconf");
}

int __lutra_wait(int process, int *status, int options);

/* A real process may inherit children. Analyses must see that the status could be written. */
static int wait_for(int process, volatile int *status, int options) {
  __lutra_premise(ENVIRONMENT_PREMISE);
  if (__lutra_links("fork"))
    return __lutra_wait(process, (int *)status, options);
  if (status)
    *status = *status;
  return FAIL(ECHILD);
}

int wait(int *status) { return wait_for(-1, status, 0); }
int waitpid(int process, int *status, int options) { return wait_for(process, status, options); }

int wait4(int process, int *status, int options, long *usage) {
  process = wait_for(process, status, options);
  if (process > 0 && usage)
    __lutra_fill(usage, 0, 18 * sizeof *usage);
  return process;
}
