/* Who and where the process is. */
#include <lutra/files.h>

static int any_process(int *id) {
  if (!*id)
    *id = 1 + ((__lutra_arbitrary() ^ 4095) & (1 << 22) - 1);
  return *id;
}

static int self, parent;

int __lutra_process_id(void) { return any_process(&self); }
int getpid(void) { return any_process(&self); }
int getppid(void) { return any_process(&parent); }

static long given(long value) {
  __lutra_premise(ENVIRONMENT_PREMISE);
  return value;
}

unsigned getuid(void) { return given(USER); }
unsigned geteuid(void) { return given(USER); }
unsigned getgid(void) { return given(USER); }
unsigned getegid(void) { return given(USER); }
int getpagesize(void) { return 4096; }

long sysconf(int name) {
  enum { CLOCK_TICKS = 2, PAGE_SIZE = 30, LINE_MAX = 43, PROCESSORS = 83, ONLINE_PROCESSORS };
  switch (name) {
  case CLOCK_TICKS: return 100;
  case PAGE_SIZE: return 4096;
  case LINE_MAX: return 2048;
  case PROCESSORS: case ONLINE_PROCESSORS: return given(1);
  }
  __lutra_refuse("this name in sysconf");
}

/* No process can be started, so there is none to wait for. */
int wait(int *status) { return FAIL(ECHILD); }
int waitpid(int process, int *status, int options) { return FAIL(ECHILD); }
