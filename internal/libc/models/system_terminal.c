/* Terminals and ioctl. In a program that uses them, an input says whether the standard
   descriptors are one terminal or three pipes. The settings do not change what is read. */
#include <lutra/system.h>

/* struct termios, as a new pseudo-terminal has it. */
static struct terminal {
  unsigned input, output, control, local;
  byte discipline, characters[32];
  unsigned input_speed, output_speed;
} terminal = {0x500, 5, 0xbf, 0x8a3b, 0, {3, 28, 127, 21, 4, 0, 1, 0, 17, 19, 26, 0, 18, 15, 23, 22}, 15, 15};

static struct window {
  unsigned short rows, columns, width, height;
} window = {24, 80};

int __lutra_is_terminal(int fd) {
  static enum { UNDECIDED, ON_PIPES, ON_TERMINAL } place;
  NOTE_SYSTEM();
  if (!__lutra_is_open(fd))
    return 0;
  if (__lutra_is_standard(fd) && place == UNDECIDED) {
    place = ANY(byte, "streams are redirected") ? ON_PIPES : ON_TERMINAL;
    if (place == ON_TERMINAL)
      __lutra_make_terminal();
  }
  return __lutra_is_standard(fd) && place == ON_TERMINAL || !FAIL(ENOTTY);
}

static int on_terminal(int fd) { return __lutra_is_terminal(fd) && !CALL_FAILS() ? 0 : -1; }

static struct window *window_size(void) {
  static int is_known;
  if (!is_known++ && ANY(byte, "window is resized")) {
    window.rows = ANY(unsigned short, "window rows");
    window.columns = ANY(unsigned short, "window columns");
  }
  return &window;
}

DEFINE(int, tcgetattr, int fd, struct terminal *to) { return on_terminal(fd) ? -1 : (*to = terminal, 0); }

DEFINE(int, tcsetattr, int fd, int when, const struct terminal *from) {
  return !IN_RANGE(when, 0, 2) ? FAIL(EINVAL) : on_terminal(fd) ? -1 : (terminal = *from, 0);
}

DEFINE(int, tcdrain, int fd) { return on_terminal(fd); }
DEFINE(int, tcflush, int fd, int queue) { return on_terminal(fd); }
DEFINE(int, tcflow, int fd, int action) { return on_terminal(fd); }
DEFINE(int, tcsendbreak, int fd, int duration) { return on_terminal(fd); }
DEFINE(int, tcsetpgrp, int fd, int group) { return on_terminal(fd); }
DEFINE(int, tcgetpgrp, int fd) { return on_terminal(fd) ? -1 : OWN_GROUP; }

static char terminal_name[] = "/dev/pts/0";

DEFINE(char *, ttyname, int fd) { return on_terminal(fd) ? NULL : terminal_name; }

DEFINE(int, ttyname_r, int fd, char *to, size_t room) {
  if (on_terminal(fd) || room < sizeof terminal_name && FAIL(ERANGE))
    return __lutra_errno;
  __lutra_copy(to, terminal_name, sizeof terminal_name);
  return 0;
}

/* Gives what follows the request. Some requests have nothing there. */
#define REQUEST_ARGUMENT(type)                     \
  ({                                               \
    __builtin_va_list rest;                        \
    __builtin_va_start(rest, request);             \
    type *argument = __builtin_va_arg(rest, type *); \
    __builtin_va_end(rest);                        \
    argument;                                      \
  })

DEFINE(int, ioctl, int fd, unsigned long request, ...) {
  enum { GET_GROUP = 0x540f, GET_WINDOW = 0x5413, SET_WINDOW, NO_BLOCKING = 0x5421, KEEP_ON_EXEC = 0x5450, CLOSE_AT_EXEC };
  switch ((unsigned)request) {
  case GET_GROUP: return on_terminal(fd) ? -1 : (*REQUEST_ARGUMENT(int) = OWN_GROUP, 0);
  case GET_WINDOW: return on_terminal(fd) ? -1 : (*REQUEST_ARGUMENT(struct window) = *window_size(), 0);
  case SET_WINDOW: return on_terminal(fd) ? -1 : (*window_size() = *REQUEST_ARGUMENT(struct window), 0);
  }
  if (!__lutra_is_open(fd) || SYSTEM_FAILS())
    return -1;
  if (request == NO_BLOCKING)
    return __lutra_set_blocking(fd, !*REQUEST_ARGUMENT(int));
  if (request != KEEP_ON_EXEC && request != CLOSE_AT_EXEC)
    __lutra_refuse("this request of ioctl");
  return __lutra_set_inherited(fd, request == KEEP_ON_EXEC);
}
