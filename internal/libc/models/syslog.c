/* The system's log, which nothing reads. Its arguments are checked as printf's are. */
#include <lutra/format.h>

static const char *volatile label;
static int priorities = 0xff;

void openlog(const char *name, int options, int facility) {
  enum { ALSO_TO_STANDARD_ERROR = 0x20 };
  if (options & ALSO_TO_STANDARD_ERROR)
    __lutra_premise(SYSTEM_PREMISE);
  label = name ? name : label;
}

void closelog(void) { label = NULL; }

int setlogmask(int mask) {
  int before = priorities;
  __lutra_premise(STATE_PREMISE);
  priorities = SELECT(mask != 0, mask, before);
  return before;
}

static int log_message(int priority, const char *format, va_list arguments) {
  __lutra_premise(SYSTEM_PREMISE); /* it opens a socket, and may set errno */
  if (!(priorities >> (priority & 7) & 1))
    return 0;
  if (label)
    (void)*(const volatile char *)label;
  return __lutra_format(&(struct sink){0}, format, arguments);
}

void vsyslog(int priority, const char *format, va_list arguments) { log_message(priority, format, arguments); }
void __vsyslog_chk(int priority, int flag, const char *format, va_list arguments) { log_message(priority, format, arguments); }

#define LOG_AFTER(format)                    \
  va_list arguments;                         \
  __builtin_va_start(arguments, format);     \
  log_message(priority, format, arguments);  \
  __builtin_va_end(arguments)

void syslog(int priority, const char *format, ...) { LOG_AFTER(format); }
void __syslog_chk(int priority, int flag, const char *format, ...) { LOG_AFTER(format); }
