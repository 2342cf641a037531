/* Who and where the process is. */
#include <lutra/files.h>

enum { MOST_PROCESSES = 1 << 22 };

static int self;

static int own_number(void) {
  if (!self)
    self = 1 + ((__lutra_arbitrary() ^ 4095) & MOST_PROCESSES - 1);
  return self;
}

int __lutra_process_id(void) { return own_number(); }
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

/* No process can be started, though a real one may inherit children. Analyses must
   see that the status could be written. */
static int wait_for_none(volatile int *status) {
  if (status)
    *status = *status;
  return given(FAIL(ECHILD));
}

int wait(int *status) { return wait_for_none(status); }
int waitpid(int process, int *status, int options) { return wait_for_none(status); }
