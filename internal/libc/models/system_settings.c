/* Calls that change or report the place of the process in the system. They are made by a user
   with no privileges, and change nothing that another model reads. */
#include <lutra/system.h>

#define ANSWERS(name, result, ...) DEFINE(int, name, __VA_ARGS__) { return SYSTEM_FAILS() ? -1 : (result); }
#define KEEPS(id) (((id) == OWN_USER) | ((id) == -1u))
#define ALLOWED_IF(holds) ((holds) ? 0 : FAIL(EPERM))
#define DENIED_AFTER(check) (check, FAIL(EPERM))

ANSWERS(setuid, ALLOWED_IF(id == OWN_USER), unsigned id)
ANSWERS(seteuid, ALLOWED_IF(id == OWN_USER), unsigned id)
ANSWERS(setgid, ALLOWED_IF(id == OWN_USER), unsigned id)
ANSWERS(setegid, ALLOWED_IF(id == OWN_USER), unsigned id)
ANSWERS(setreuid, ALLOWED_IF(KEEPS(real) & KEEPS(effective)), unsigned real, unsigned effective)
ANSWERS(setregid, ALLOWED_IF(KEEPS(real) & KEEPS(effective)), unsigned real, unsigned effective)
ANSWERS(setresuid, ALLOWED_IF(KEEPS(real) & KEEPS(effective) & KEEPS(saved)), unsigned real, unsigned effective, unsigned saved)
ANSWERS(setresgid, ALLOWED_IF(KEEPS(real) & KEEPS(effective) & KEEPS(saved)), unsigned real, unsigned effective, unsigned saved)
ANSWERS(setgroups, FAIL(EPERM), size_t count, const unsigned *groups)
ANSWERS(initgroups, DENIED_AFTER(__lutra_strlen(user)), const char *user, unsigned group)
ANSWERS(chroot, DENIED_AFTER(__lutra_strlen(path)), const char *path)
ANSWERS(sethostname, FAIL(EPERM), const char *name, size_t size)
ANSWERS(clock_settime, FAIL(EPERM), int which, const void *now)
ANSWERS(settimeofday, FAIL(EPERM), const void *now, const void *zone)
ANSWERS(setsid, OWN_GROUP, void)
ANSWERS(getsid, OWN_GROUP, int process)
ANSWERS(getpgid, OWN_GROUP, int process)
ANSWERS(setpgid, 0, int process, int group)
ANSWERS(getpriority, 0, int which, unsigned who)
ANSWERS(setpriority, priority < 0 ? FAIL(EACCES) : 0, int which, unsigned who, int priority)
ANSWERS(nice, step < 0 ? FAIL(EPERM) : MIN(step, 19), int step)

DEFINE(int, getpgrp, void) { return NOTE_SYSTEM(), OWN_GROUP; }
DEFINE(void, sync, void) {}

static const char host_name[] = "localhost";

DEFINE(int, gethostname, char *to, size_t room) {
  if (SYSTEM_FAILS())
    return -1;
  __lutra_copy(to, host_name, MIN(room, sizeof host_name));
  return room < sizeof host_name ? FAIL(ENAMETOOLONG) : 0;
}

DEFINE(int, uname, void *to) {
  static const char names[6][65] = {"Linux", "localhost", "6.1.0", "#1 SMP", "x86_64", "(none)"};
  return SYSTEM_FAILS() ? -1 : (__lutra_copy(to, names, sizeof names), 0);
}
