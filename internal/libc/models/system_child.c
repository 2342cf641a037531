/* Other processes. A run follows one side of a fork, which an input chooses.

   A child that may come to a call of exec is taken to run another program, which may write
   anything to the pipes that it shares, and end with any status. Any other runs the
   program's own code, whose results the parent's path cannot know: to ask for them is refused.
   No file can be executed, which loses nothing, since no code follows an exec that succeeds. */
#include <lutra/system.h>

#define STARTS_PROGRAMS                                                                                              \
  (__lutra_links("execl") || __lutra_links("execle") || __lutra_links("execlp") || __lutra_links("execv") ||         \
   __lutra_links("execve") || __lutra_links("execvp") || __lutra_links("execvpe"))

enum { MOST_CHILDREN = 8, NOT_WAITING = 1 };

static struct child { int number, may_exec; } children[MOST_CHILDREN];
static int child_count;

static int any_status(void) { return ANY(byte, "exit status of child") << 8; }

static void enter_child(void) {
  __lutra_become_process(__lutra_new_process());
  __lutra_share_pipes(OWN_CODE);
  child_count = 0;
}

DEFINE(int, fork, void) {
  if (SYSTEM_FAILS())
    return -1;
  if (ANY(byte, "in child"))
    return enter_child(), 0;
  if (child_count == MOST_CHILDREN)
    __lutra_refuse("more than 8 child processes");
  struct child *child = &children[child_count++];
  child->may_exec = STARTS_PROGRAMS && CHILD_MAY_EXEC();
  __lutra_share_pipes(child->may_exec ? OTHER_PROGRAM : OWN_CODE);
  return child->number = __lutra_new_process();
}

/* The descriptors stay as they are. */
DEFINE(int, daemon, int keeps_directory, int keeps_descriptors) { return SYSTEM_FAILS() ? -1 : (enter_child(), 0); }

int __lutra_wait(int process, int *status, int options) {
  int i = 0;
  while (i < child_count && process > 0 && children[i].number != process)
    i++;
  if (i == child_count)
    return FAIL(ECHILD);
  if (SYSTEM_FAILS())
    return -1;
  if (options & NOT_WAITING && (!STARTS_PROGRAMS || ANY(byte, "child is running")))
    return 0;
  if (!STARTS_PROGRAMS || !children[i].may_exec)
    __lutra_refuse("waiting for a child that runs the program's own code");
  int ended = any_status();
  if (status)
    *status = ended;
  process = children[i].number;
  children[i] = children[--child_count];
  return process;
}

static int execute(const char *path, char *const *arguments) {
  __lutra_strlen(path);
  for (; arguments && *arguments; arguments++)
    __lutra_strlen(*arguments);
  return SYSTEM_FAILS() ? -1 : FAIL(ENOENT);
}

DEFINE(int, execv, const char *path, char *const *arguments) { return execute(path, arguments); }
DEFINE(int, execvp, const char *path, char *const *arguments) { return execute(path, arguments); }
DEFINE(int, execve, const char *path, char *const *arguments, char *const *environment) { return execute(path, arguments); }
DEFINE(int, execvpe, const char *path, char *const *arguments, char *const *environment) { return execute(path, arguments); }

#define EXECUTE_LIST(name)                                                  \
  DEFINE(int, name, const char *path, const char *argument, ...) {          \
    __builtin_va_list rest;                                                 \
    __builtin_va_start(rest, argument);                                     \
    for (; argument; argument = __builtin_va_arg(rest, const char *))       \
      __lutra_strlen(argument);                                             \
    __builtin_va_end(rest);                                                 \
    return execute(path, NULL);                                             \
  }

EXECUTE_LIST(execl)
EXECUTE_LIST(execle)
EXECUTE_LIST(execlp)

DEFINE(int, system, const char *command) {
  if (!command)
    return NOTE_SYSTEM(), 1;
  __lutra_strlen(command);
  return SYSTEM_FAILS() ? -1 : any_status();
}

DEFINE(void *, popen, const char *command, const char *mode) {
  __lutra_strlen(command);
  if ((*mode != 'r' && *mode != 'w' || mode[1] && (mode[1] != 'e' || mode[2])) && FAIL(EINVAL) || SYSTEM_FAILS() || ALLOCATION_FAILS())
    return NULL;
  return __lutra_peer_stream(__lutra_open_peer((struct peer){OTHER_PROGRAM}, 0), *mode == 'w');
}

DEFINE(int, pclose, void *stream) {
  NOTE_SYSTEM();
  return __lutra_close_stream(stream) ? -1 : any_status();
}
