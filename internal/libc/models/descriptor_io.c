/* read, write, lseek and their kin. */
#include <lutra/files.h>

static struct description *unbuffered(int fd) {
  struct description *d = __lutra_description(fd);
  if (d && d->read_ahead)
    __lutra_refuse("using a descriptor while a stream is reading from it");
  return d;
}

static ssize_t take(struct description *d, void *to, size_t size) {
  if (__lutra_call_fails() && (ssize_t)(size = __lutra_fall_short(size)) < 0)
    return -1;
  return __lutra_read(d, to, size);
}

static ssize_t give(struct description *d, const void *from, size_t size) {
  if (OUTPUT_FAILS() && (ssize_t)(size = __lutra_fall_short(size)) < 0)
    return -1;
  return __lutra_write(d, from, size);
}

ssize_t read(int fd, void *to, size_t size) {
  struct description *d = unbuffered(fd);
  return d ? take(d, to, size) : -1;
}

ssize_t write(int fd, const void *from, size_t size) {
  struct description *d = unbuffered(fd);
  return d ? give(d, from, size) : -1;
}

struct iovec {
  void *bytes;
  size_t size;
};

/* A part that comes short ends the transfer. */
#define IN_PARTS(name, transfer)                                              \
  ssize_t name(int fd, const struct iovec *parts, int count) {                \
    struct description *d = unbuffered(fd);                                   \
    if (!d || !IN_RANGE(count, 0, 1024) && FAIL(EINVAL))                      \
      return -1;                                                              \
    ssize_t total = 0;                                                        \
    for (; count > 0; count--, parts++) {                                     \
      ssize_t more = transfer(d, parts->bytes, parts->size);                  \
      if (more < 0)                                                           \
        return total ? total : -1;                                            \
      total += more;                                                          \
      if (more < parts->size)                                                 \
        break;                                                                \
    }                                                                         \
    return total;                                                             \
  }

IN_PARTS(readv, take)
IN_PARTS(writev, give)

static long long seek(int fd, long long offset, int whence) {
  struct description *d = __lutra_operate_on(fd);
  if (d && d->inode->medium == STORED && whence == 1)
    unbuffered(fd);
  return d ? __lutra_seek(d, offset, whence) : -1;
}

long lseek(int fd, long offset, int whence) { return seek(fd, offset, whence); }
__INT64_TYPE__ lseek64(int fd, __INT64_TYPE__ offset, int whence) { return seek(fd, offset, whence); }

/* Makes at a description of its own, at offset in what fd is open on. */
static int place(int fd, long long offset, struct description *at) {
  struct description *d = __lutra_description(fd);
  if (!d)
    return 0;
  *at = *d;
  return __lutra_seek(at, offset, 0) >= 0;
}

#define AT_OFFSET(name, transfer, bytes_type, offset_type)                      \
  ssize_t name(int fd, bytes_type bytes, size_t size, offset_type offset) {     \
    struct description at;                                                      \
    return place(fd, offset, &at) ? transfer(&at, bytes, size) : -1;            \
  }

AT_OFFSET(pread, take, void *, long)
AT_OFFSET(pread64, take, void *, __INT64_TYPE__)
AT_OFFSET(pwrite, give, const void *, long)
AT_OFFSET(pwrite64, give, const void *, __INT64_TYPE__)

static int set_size(int fd, long long size) {
  struct description *d = __lutra_operate_on(fd);
  if (!d)
    return -1;
  if (size < 0 || (d->inode->mode & TYPE) != REGULAR || (d->flags & ACCESS) == READ_ONLY)
    return FAIL(EINVAL);
  REQUIRE_FLUSHED(d->inode);
  __lutra_resize(d->inode, __lutra_pin(MIN((u64)size, (u64)NO_LIMIT)));
  return 0;
}

int ftruncate(int fd, long size) { return set_size(fd, size); }
int ftruncate64(int fd, __INT64_TYPE__ size) { return set_size(fd, size); }

static int synchronise(int fd) {
  struct description *d = __lutra_operate_on(fd);
  return !d ? -1 : d->inode->medium == STORED ? 0 : FAIL(EINVAL);
}

int fsync(int fd) { return synchronise(fd); }
int fdatasync(int fd) { return synchronise(fd); }

int __lutra_is_terminal(int fd);

/* Only a program that controls terminals is run on one. */
int isatty(int fd) {
  if (__lutra_links("tcgetattr") || __lutra_links("ioctl") || __lutra_links("ttyname") || __lutra_links("ttyname_r") ||
      __lutra_links("tcgetpgrp"))
    return __lutra_is_terminal(fd);
  __lutra_premise(DESCRIPTORS_PREMISE);
  if (__lutra_description(fd))
    __lutra_errno = ENOTTY;
  return 0;
}

int posix_fadvise(int fd, long offset, long size, int advice) {
  enum { LAST_ADVICE = 5 };
  __lutra_premise(DESCRIPTORS_PREMISE);
  struct description *d = (unsigned)fd < MOST_DESCRIPTORS ? __lutra_descriptors[fd] : NULL;
  return !d ? EBADF : (d->inode->mode & TYPE) == FIFO ? ESPIPE : size < 0 || !IN_RANGE(advice, 0, LAST_ADVICE) ? EINVAL : 0;
}
