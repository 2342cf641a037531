/* The start and end of the program. Nearly every program loads this file. */
#include <lutra/model.h>

char *__lutra_argument(int);

_Thread_local int __lutra_errno;

int *__errno_location(void) { return &__lutra_errno; }

static char **arguments;
static int argument_count;

/* The vector ends at its null pointer, so that reading past it is a fault. */
static void fetch_arguments(void) {
  char **vector = NULL;
  for (int n = 0; !arguments; n++) {
    char **longer = __lutra_alloc_reserved((n + 1) * sizeof *vector, 16);
    __lutra_copy(longer, vector, n * sizeof *vector);
    __lutra_free(vector);
    vector = longer;
    if (!(vector[n] = __lutra_argument(n))) {
      argument_count = n;
      arguments = vector;
    }
  }
}

char **__lutra_argv(int *argc) {
  fetch_arguments();
  *argc = argument_count;
  return arguments;
}

/* The newest exit handler; see atexit.c. */
void (*__lutra_exit_hook)(int);

void __lutra_leave(int status) {
  if (__lutra_exit_hook)
    __lutra_exit_hook(status);
  __lutra_exit(status);
}

void exit(int status) {
  __lutra_premise(STATE_PREMISE); /* for the handlers that are not known */
  __lutra_leave(status);
}

void _exit(int status) { __lutra_exit(status); }
void _Exit(int status) { __lutra_exit(status); }

/* Set while the program has a handler for SIGABRT; see signal.c. */
void (*__lutra_abort_hook)(void);

void abort(void) {
  if (__lutra_abort_hook)
    __lutra_abort_hook();
  __lutra_abort();
}

void __assert_fail(const char *text, const char *file, unsigned line, const char *function) { __lutra_fail(); }
void __assert_perror_fail(int code, const char *file, unsigned line, const char *function) { __lutra_fail(); }
void __assert(const char *text, const char *file, int line) { __lutra_fail(); }
void reach_error(void) { __lutra_fail(); }
void __VERIFIER_error(void) { __lutra_fail(); }

/* For a program that calls assert and has not included its header. */
void assert(int holds) {
  if (!holds)
    __lutra_fail();
}
