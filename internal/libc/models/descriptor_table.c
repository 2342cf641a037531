/* Making, copying and closing descriptors. */
#include <lutra/files.h>

extern struct inode *__lutra_inodes;

byte __lutra_close_on_exec[MOST_DESCRIPTORS];
static struct description descriptions[MOST_DESCRIPTORS];

/* For each descriptor that the program must close by its number, an object that was allocated
   under the call which opened it. The search for leaks reads this. */
void *__lutra_openers[MOST_DESCRIPTORS];

void __lutra_forget_opener(int fd) {
  __lutra_free(__lutra_openers[fd]);
  __lutra_openers[fd] = NULL;
}

struct inode *__lutra_new_inode(unsigned mode) {
  struct inode *file = __lutra_alloc(sizeof *file);
  __lutra_fill(file, 0, sizeof *file);
  file->mode = mode;
  file->number = __lutra_inodes ? __lutra_inodes->number + 1 : 4;
  file->older = __lutra_inodes;
  return __lutra_inodes = file;
}

static int lowest_free(int fd) {
  while (fd < MOST_DESCRIPTORS && __lutra_descriptors[fd])
    fd++;
  return fd;
}

static void count_user(struct description *d, int change) {
  d->users += change;
  if (d->inode->medium == PIPE)
    *((d->flags & ACCESS) == READ_ONLY ? &d->inode->readers : &d->inode->writers) += change;
}

static int install(struct description *d, int fd, int flags) {
  if (fd >= MOST_DESCRIPTORS)
    __lutra_refuse("a descriptor above 63");
  fd = __lutra_split(fd);
  if (fd == 1)
    NOTE_BUFFERING(); /* what stdout still holds goes to the new file */
  count_user(d, 1);
  if (__lutra_descriptors[fd])
    count_user(__lutra_descriptors[fd], -1);
  __lutra_descriptors[fd] = d;
  __lutra_forget_opener(fd);
  if (fd > 2)
    __lutra_openers[fd] = __lutra_alloc(0);
  __lutra_close_on_exec[fd] = (flags & CLOSE_ON_EXEC) != 0;
  return fd;
}

int __lutra_open_inode(struct inode *file, int flags) {
  int i = 0;
  while (i < MOST_DESCRIPTORS - 1 && descriptions[i].users)
    i++;
  descriptions[i] = (struct description){file, flags & ~(CREATE | EXCLUSIVE | TRUNCATE | CLOSE_ON_EXEC)};
  return install(&descriptions[i], lowest_free(0), flags);
}

int __lutra_close(int fd) {
  struct description *d = __lutra_description(fd);
  if (!d)
    return -1;
  count_user(d, -1);
  __lutra_descriptors[fd] = NULL;
  __lutra_forget_opener(__lutra_split(fd));
  return 0;
}

int __lutra_dup2(int from, int to) {
  struct description *d = __lutra_description(from);
  if (!d || to < 0)
    return FAIL(EBADF);
  if (from != to)
    __lutra_forget_opener(install(d, to, 0));
  return to;
}

/* A descriptor is closed even by a call that fails. */
int close(int fd) { return __lutra_close(fd) || OUTPUT_FAILS() ? -1 : 0; }
int dup2(int from, int to) { return CALL_FAILS() ? -1 : NUMBERED(__lutra_dup2(from, to)); }

int dup(int fd) {
  struct description *d = __lutra_operate_on(fd);
  return d ? NUMBERED(install(d, lowest_free(0), 0)) : -1;
}

int dup3(int from, int to, int flags) {
  if ((from == to || flags & ~CLOSE_ON_EXEC) && FAIL(EINVAL) || CALL_FAILS() || __lutra_dup2(from, to) < 0)
    return -1;
  __lutra_close_on_exec[to] = flags != 0;
  return NUMBERED(to);
}

static int open_pipe(int ends[2], int flags) {
  if (CALL_FAILS())
    return -1;
  struct inode *buffer = __lutra_new_inode(FIFO | 0600);
  buffer->medium = PIPE;
  ends[0] = NUMBERED(__lutra_open_inode(buffer, READ_ONLY | flags));
  ends[1] = __lutra_open_inode(buffer, WRITE_ONLY | flags);
  return 0;
}

int pipe(int ends[2]) { return open_pipe(ends, 0); }

int pipe2(int ends[2], int flags) {
  if (flags & ~(CLOSE_ON_EXEC | NO_BLOCK))
    __lutra_refuse("these flags of pipe2");
  return open_pipe(ends, __lutra_split(flags));
}

enum { DUPLICATE, GET_OWN_FLAGS, SET_OWN_FLAGS, GET_FLAGS, SET_FLAGS, DUPLICATE_CLOSING = 1030 };

static int control(int fd, int command, __builtin_va_list arguments) {
  struct description *d = __lutra_operate_on(fd);
  if (!d)
    return -1;
  switch (command) {
  case DUPLICATE:
  case DUPLICATE_CLOSING: {
    int least = __builtin_va_arg(arguments, int);
    return least < 0 ? FAIL(EINVAL) : NUMBERED(install(d, lowest_free(least), command == DUPLICATE ? 0 : CLOSE_ON_EXEC));
  }
  case GET_OWN_FLAGS:
    return __lutra_close_on_exec[fd];
  case SET_OWN_FLAGS:
    __lutra_close_on_exec[fd] = __builtin_va_arg(arguments, int) & 1;
    return 0;
  case GET_FLAGS:
    /* A 64-bit kernel opens every file as a large one, and says so. */
    return d->flags | (sizeof(long) == 8 && (d->inode->mode & TYPE) != FIFO && d->inode->medium != PIPE ? 0100000 : 0);
  case SET_FLAGS:
    d->flags ^= (d->flags ^ __builtin_va_arg(arguments, int)) & (APPEND | NO_BLOCK);
    return 0;
  }
  __lutra_refuse("this command of fcntl");
}

#define FCNTL(name)                               \
  int name(int fd, int command, ...) {            \
    __builtin_va_list arguments;                  \
    __builtin_va_start(arguments, command);       \
    int result = control(fd, command, arguments); \
    __builtin_va_end(arguments);                  \
    return result;                                \
  }

FCNTL(fcntl)
FCNTL(fcntl64)
