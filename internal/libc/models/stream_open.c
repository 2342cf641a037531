/* Opening and closing streams. */
#include <lutra/paths.h>
#include <lutra/stream.h>

extern FILE _IO_2_1_stdin_, _IO_2_1_stdout_, _IO_2_1_stderr_;

/* The flags of open that a mode stands for, or -1. */
static int flags_of(const char *mode) {
  int flags;
  switch (*mode) {
  case 'r': flags = READ_ONLY; break;
  case 'w': flags = WRITE_ONLY | CREATE | TRUNCATE; break;
  case 'a': flags = WRITE_ONLY | CREATE | APPEND; break;
  default: return FAIL(EINVAL);
  }
  for (int i = 1; i < 7 && mode[i]; i++)
    switch (mode[i]) {
    case '+': flags = flags & ~ACCESS | READ_WRITE; break;
    case 'x': flags |= EXCLUSIVE; break;
    case 'e': flags |= CLOSE_ON_EXEC; break;
    }
  return flags;
}

static FILE *connect(FILE *f, int fd, int flags) {
  int access = flags & ACCESS;
  f->_flags = access == READ_ONLY ? NO_WRITES : access == WRITE_ONLY ? NO_READS : 0;
  f->_fileno = fd;
  if (fd >= 0)
    __lutra_forget_opener(fd);
  f->__pushed = 0;
  f->__buffer = NULL;
  if (flags & APPEND && access == WRITE_ONLY)
    __lutra_descriptors[fd]->offset = __lutra_descriptors[fd]->inode->size;
  return f;
}

/* A stream is on the heap so that using it after fclose is a fault, and on the
   chain so that leaving it open is no leak. */
static FILE *new_stream(int fd, int flags) {
  FILE *f = __lutra_alloc_reserved(sizeof *f, 16);
  __lutra_fill(f, 0, sizeof *f);
  f->_chain = __lutra_streams;
  return connect(__lutra_streams = f, fd, flags);
}

static FILE *open_path(const char *path, const char *mode) {
  int flags = flags_of(mode);
  int fd = flags < 0 || ALLOCATION_FAILS() ? -1 : __lutra_open(WORKING_DIRECTORY, path, flags, 0666);
  return fd < 0 ? NULL : new_stream(fd, flags);
}

/* The streams that a failed freopen has closed. To drop one is no leak, so they stay reachable. */
static struct closed { FILE *stream; struct closed *older; } *closed;

static void keep_closed(FILE *f) {
  struct closed *entry = __lutra_alloc(sizeof *entry);
  *entry = (struct closed){f, closed};
  closed = entry;
}

static FILE *reopen(const char *path, const char *mode, FILE *f) {
  if (!path || f->_lock)
    __lutra_refuse("freopen with no path, or of a stream on memory");
  __lutra_flush(f);
  int flags = flags_of(mode), old = f->_fileno;
  int fd = flags < 0 ? -1 : __lutra_open(WORKING_DIRECTORY, path, flags, 0666);
  if (fd < 0) {
    if (old >= 0)
      __lutra_close(old);
    f->_fileno = -1;
    keep_closed(f);
    return NULL;
  }
  if (old >= 0 && old != fd) {
    __lutra_dup2(fd, old);
    __lutra_close(fd);
    fd = old;
  }
  return connect(f, fd, flags);
}

static FILE *open_temporary(void) {
  __lutra_premise(FILES_PREMISE);
  if (CALL_FAILS() || ALLOCATION_FAILS())
    return NULL;
  return new_stream(__lutra_open_inode(__lutra_new_inode(REGULAR | 0600), READ_WRITE), READ_WRITE);
}

FILE *fopen(const char *path, const char *mode) { return open_path(path, mode); }
FILE *fopen64(const char *path, const char *mode) { return open_path(path, mode); }
FILE *freopen(const char *path, const char *mode, FILE *f) { return reopen(path, mode, f); }
FILE *freopen64(const char *path, const char *mode, FILE *f) { return reopen(path, mode, f); }
FILE *tmpfile(void) { return open_temporary(); }
FILE *tmpfile64(void) { return open_temporary(); }

FILE *fdopen(int fd, const char *mode) {
  int flags = flags_of(mode);
  struct description *d = flags < 0 ? NULL : __lutra_description(fd);
  if (!d || ALLOCATION_FAILS() || CALL_FAILS())
    return NULL;
  if ((d->flags & ACCESS) != READ_WRITE && (d->flags & ACCESS) != (flags & ACCESS)) {
    NOTE_IF_STANDARD(d->inode);
    __lutra_errno = EINVAL;
    return NULL;
  }
  d->flags |= flags & APPEND;
  return new_stream(__lutra_split(fd), flags);
}

static FILE *open_memory(struct inode *contents, int access, char **text, size_t *size) {
  if (ALLOCATION_FAILS())
    return NULL;
  struct memory_stream *memory = __lutra_alloc(sizeof *memory);
  *memory = (struct memory_stream){{contents, access, 1}, text, size};
  FILE *f = new_stream(-1, access);
  f->_lock = memory;
  return f;
}

FILE *fmemopen(void *bytes, size_t size, const char *mode) {
  if (!bytes || flags_of(mode) != READ_ONLY)
    __lutra_refuse("fmemopen for anything but reading a buffer");
  struct inode *contents = __lutra_new_inode(REGULAR);
  FILE *f = open_memory(contents, READ_ONLY, NULL, NULL);
  if (f) {
    /* glibc reads ahead, and so may miss a later store to the bytes. */
    __lutra_premise(CHOICES_PREMISE);
    contents->data = bytes;
    contents->size = size;
  }
  return f;
}

FILE *open_memstream(char **text, size_t *size) {
  return open_memory(__lutra_new_inode(REGULAR), WRITE_ONLY, text, size);
}

static void discard(FILE *f) {
  FILE **link = &__lutra_streams;
  while (*link != f)
    link = &(*link)->_chain;
  *link = f->_chain;
  __lutra_free(f->_lock);
  __lutra_free(f);
}

static int close_stream(FILE *f) {
  struct memory_stream *memory = f->_lock;
  if (memory && memory->text)
    __lutra_resize(memory->description.inode, __lutra_split(memory->description.offset)); /* the text ends here */
  int result = __lutra_flush(f);
  if (!memory)
    result = __lutra_close(f->_fileno) || OUTPUT_FAILS() ? EOF : 0;
  else if (!memory->text)
    memory->description.inode->data = NULL; /* or the caller's buffer could never leak */
  f->_fileno = -1;
  if (f == &_IO_2_1_stdin_ || f == &_IO_2_1_stdout_ || f == &_IO_2_1_stderr_)
    return result;
  discard(f);
  return result;
}

int fclose(FILE *f) { return close_stream(f); }

/* For popen and pclose. */
void *__lutra_peer_stream(int fd, int for_writing) { return new_stream(fd, for_writing ? WRITE_ONLY : READ_ONLY); }
int __lutra_close_stream(void *f) { return close_stream(f); }
