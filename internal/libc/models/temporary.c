/* Fresh names for files. */
#include <lutra/paths.h>
#include <lutra/string.h>

/* Replaces the six characters before the template's suffix, and finds the free place that it then names. */
static int choose(char *template, size_t suffix, struct place *at) {
  static unsigned serial;
  size_t length = __lutra_strlen(template), n = length - suffix;
  if (suffix > length || n < 6 || __lutra_strncmp(template + n - 6, "XXXXXX", 6))
    return FAIL(EINVAL);
  __lutra_premise(CHOICES_PREMISE); /* glibc's names are random */
  do {
    for (unsigned i = 1, rest = serial++; i <= 6; i++, rest /= 26)
      template[n - i] = 'a' + rest % 26;
    if (__lutra_locate(WORKING_DIRECTORY, template, NAME_ONLY, at))
      return -1;
  } while (at->inode);
  return 0;
}

static int open_fresh(char *template, int suffix, int flags) {
  struct place at;
  struct inode *file = choose(template, suffix, &at) ? NULL : __lutra_create(&at, REGULAR | 0600 & ~__lutra_umask);
  return file ? NUMBERED(__lutra_open_inode(file, READ_WRITE | __lutra_split(flags & (APPEND | CLOSE_ON_EXEC)))) : -1;
}

#define MAKERS(n)                                                                                     \
  int mkstemp##n(char *template) { return open_fresh(template, 0, 0); }                               \
  int mkstemps##n(char *template, int suffix) { return open_fresh(template, suffix, 0); }             \
  int mkostemp##n(char *template, int flags) { return open_fresh(template, 0, flags); }               \
  int mkostemps##n(char *template, int suffix, int flags) { return open_fresh(template, suffix, flags); }

MAKERS()
MAKERS(64)

char *mkdtemp(char *template) {
  struct place at;
  return choose(template, 0, &at) == 0 && __lutra_create(&at, DIRECTORY | 0700 & ~__lutra_umask) ? template : NULL;
}

char *tmpnam(char *to) {
  static char shared[20];
  static const char template[] = "/tmp/fileXXXXXX";
  struct place at;
  to = to ? to : shared;
  __lutra_copy(to, template, sizeof template);
  return choose(to, 0, &at) ? NULL : to;
}
