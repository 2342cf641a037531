/* The message for each signal. */
#include <lutra/model.h>

char *strsignal(int number) {
  static const char *const messages[] = {
      "Unknown signal 0", "Hangup", "Interrupt", "Quit", "Illegal instruction", "Trace/breakpoint trap", "Aborted", "Bus error",
      "Floating point exception", "Killed", "User defined signal 1", "Segmentation fault", "User defined signal 2", "Broken pipe",
      "Alarm clock", "Terminated", "Stack fault", "Child exited", "Continued", "Stopped (signal)", "Stopped", "Stopped (tty input)",
      "Stopped (tty output)", "Urgent I/O condition", "CPU time limit exceeded", "File size limit exceeded", "Virtual timer expired",
      "Profiling timer expired", "Window changed", "I/O possible", "Power failure", "Bad system call",
  };
  IN_C_LOCALE();
  if ((unsigned)number >= sizeof messages / sizeof *messages)
    __lutra_refuse("the message of a signal above 31");
  return (char *)messages[__lutra_split(number)];
}
