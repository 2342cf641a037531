/* Opening a path. */
#include <lutra/paths.h>

enum { UNSUPPORTED_FLAGS = 030000000 }; /* O_PATH and O_TMPFILE */

int __lutra_open(int directory, const char *path, int flags, unsigned mode) {
  flags = __lutra_pin((unsigned)flags);
  int access = flags & ACCESS, exclusive = flags & CREATE && flags & EXCLUSIVE;
  if (flags & UNSUPPORTED_FLAGS || access == ACCESS)
    __lutra_refuse("these flags of open");
  struct place at;
  if (__lutra_locate(directory, path, exclusive ? NAME_ONLY : flags & NO_FOLLOW ? KEEP_LINK : FOLLOW_LINK, &at))
    return -1;
  if (flags & CREATE && at.slash)
    return FAIL(EISDIR);
  struct inode *file = at.inode;
  if (exclusive || !file && flags & CREATE) {
    file = __lutra_create(&at, REGULAR | mode & 07777 & ~__lutra_umask);
    return file ? __lutra_open_inode(file, flags) : -1;
  }
  if (!file)
    return FAIL(ENOENT);
  if (IN_RANGE(file->medium, STANDARD_OUTPUT, STANDARD_INPUT)) {
    /* /dev/stdin and its kin name what their descriptors are open on now. */
    struct description *d = __lutra_descriptors[file->medium == STANDARD_INPUT ? 0 : file->medium];
    if (!d || d->read_ahead || (d->flags & ACCESS) != access || d->inode->medium == STORED)
      __lutra_refuse("opening a standard stream by name once it is closed, read or redirected, or the other way");
    return __lutra_open_inode(d->inode, flags);
  }
  unsigned type = file->mode & TYPE;
  if (flags & ONLY_DIRECTORY && type != DIRECTORY)
    return FAIL(ENOTDIR);
  if (type == LINK)
    return FAIL(ELOOP);
  if (type == DIRECTORY && (access != READ_ONLY || flags & (CREATE | TRUNCATE)))
    return FAIL(EISDIR);
  if (__lutra_require(file, (access != WRITE_ONLY) * MAY_READ | (access != READ_ONLY) * MAY_WRITE))
    return -1;
  if (type == FIFO || type == SOCKET)
    __lutra_refuse("opening a named pipe or a socket");
  if (flags & TRUNCATE && type == REGULAR) {
    REQUIRE_FLUSHED(file);
    __lutra_resize(file, 0);
  }
  return __lutra_open_inode(file, flags);
}

#define OPEN_IN(directory)                                          \
  __builtin_va_list arguments;                                      \
  __builtin_va_start(arguments, flags);                             \
  int mode = flags & CREATE ? __builtin_va_arg(arguments, int) : 0; \
  __builtin_va_end(arguments);                                      \
  return NUMBERED(__lutra_open(directory, path, flags, mode))

int open(const char *path, int flags, ...) { OPEN_IN(WORKING_DIRECTORY); }
int open64(const char *path, int flags, ...) { OPEN_IN(WORKING_DIRECTORY); }
int openat(int directory, const char *path, int flags, ...) { OPEN_IN(directory); }
int openat64(int directory, const char *path, int flags, ...) { OPEN_IN(directory); }

enum { FRESH = WRITE_ONLY | CREATE | TRUNCATE };

int creat(const char *path, unsigned mode) { return NUMBERED(__lutra_open(WORKING_DIRECTORY, path, FRESH, mode)); }
int creat64(const char *path, unsigned mode) { return NUMBERED(__lutra_open(WORKING_DIRECTORY, path, FRESH, mode)); }

/* What _FORTIFY_SOURCE calls where there is no mode. */
static int open_without_mode(int directory, const char *path, int flags) {
  if (flags & CREATE)
    __lutra_fail();
  return NUMBERED(__lutra_open(directory, path, flags, 0));
}

int __open_2(const char *path, int flags) { return open_without_mode(WORKING_DIRECTORY, path, flags); }
int __open64_2(const char *path, int flags) { return open_without_mode(WORKING_DIRECTORY, path, flags); }
int __openat_2(int directory, const char *path, int flags) { return open_without_mode(directory, path, flags); }
int __openat64_2(int directory, const char *path, int flags) { return open_without_mode(directory, path, flags); }
