/* The table of descriptors, and writing through one. Printing needs no more of
   the file system than this. */
#include <lutra/files.h>

ssize_t __lutra_send(struct peer *, const void *, size_t);
int __lutra_printing(void);
void __lutra_output(int, const void *, size_t);

static struct inode standard_inodes[] = {
    {STANDARD_INPUT, FIFO | 0600, 1, 1, 1},
    {STANDARD_OUTPUT, FIFO | 0600, 2, 1, 1},
    {STANDARD_ERROR, FIFO | 0600, 3, 1, 1},
};

static struct description standard[] = {
    {&standard_inodes[0], READ_ONLY, 1},
    {&standard_inodes[1], WRITE_ONLY, 1},
    {&standard_inodes[2], WRITE_ONLY, 1},
};

struct description *__lutra_descriptors[MOST_DESCRIPTORS] = {&standard[0], &standard[1], &standard[2]};
struct inode *__lutra_inodes;

struct description *__lutra_description(int fd) {
  if (__lutra_is_concrete(fd) && (unsigned)fd < MOST_DESCRIPTORS && __lutra_descriptors[fd])
    return __lutra_descriptors[fd];
  struct description *d = *SELECT((unsigned)fd < MOST_DESCRIPTORS, __lutra_descriptors + fd, __lutra_descriptors);
  if (((unsigned)fd < MOST_DESCRIPTORS) & (d != NULL))
    return __lutra_descriptors[__lutra_split(fd)];
  if (__lutra_may(fd >= 0))
    __lutra_premise(DESCRIPTORS_PREMISE); /* it might have been inherited */
  __lutra_errno = EBADF;
  return NULL;
}

struct description *__lutra_operate_on(int fd) {
  struct description *d = __lutra_description(fd);
  if (!d || CALL_FAILS())
    return NULL;
  NOTE_IF_STANDARD(d->inode);
  return d;
}

/* A real stream goes on handing out the bytes that it has read ahead. */
static void before_overwriting(struct inode *file) {
  for (int fd = 0; file->was_buffered && fd < MOST_DESCRIPTORS; fd++) {
    struct description *d = __lutra_descriptors[fd];
    if (d && d->inode == file && d->read_ahead)
      return NOTE_BUFFERING();
  }
  file->was_buffered = 0;
}

/* Bytes past the size are kept zero, which is what a hole reads as. */
void __lutra_resize(struct inode *file, size_t size) {
  if (size > 1 << 28)
    __lutra_refuse("a file of more than 256 MiB");
  if (size > file->capacity) {
    byte *data = __lutra_alloc(2 * size);
    __lutra_fill(data, 0, 2 * size);
    __lutra_copy(data, file->data, file->size);
    __lutra_free(file->data);
    file->data = data;
    file->capacity = 2 * size;
  } else if (size < file->size) {
    before_overwriting(file);
    __lutra_fill(file->data + size, 0, file->size - size);
  }
  file->size = size;
}

ssize_t __lutra_write(struct description *d, const void *bytes, size_t size) {
  if ((d->flags & ACCESS) == READ_ONLY)
    return NOTE_IF_STANDARD(d->inode), FAIL(EBADF);
  REQUIRE_BYTES(bytes, size);
  struct inode *file = d->inode;
  if (file->medium == STANDARD_OUTPUT || file->medium == STANDARD_ERROR) {
    if (__lutra_printing())
      __lutra_output(file->medium, bytes, size);
    return size;
  }
  if (HAS_PEER(file))
    return __lutra_send(file->peer, bytes, size);
  if (IN_RANGE(file->medium, NULL_DEVICE, RANDOM_DEVICE))
    return size;
  if ((size = __lutra_split(size)) == 0)
    return 0;
  REQUIRE_FLUSHED(file);
  if (file->medium == PIPE && (!file->readers || file->size - file->taken + size > 65536))
    __lutra_refuse("writing to a pipe that is full or has no reader");
  u64 at = d->flags & APPEND || file->medium == PIPE ? file->size : __lutra_pin(d->offset);
  if (at < file->size)
    before_overwriting(file);
  if (at + size > file->size)
    __lutra_resize(file, MIN(at + size, (u64)NO_LIMIT));
  __lutra_copy(file->data + at, bytes, size);
  d->offset = at + size;
  return size;
}
