/* Reading and seeking through a descriptor. */
#include <lutra/files.h>

int __lutra_stdin_byte(size_t);
ssize_t __lutra_receive(struct peer *, void *, size_t);
int __lutra_receive_ahead(struct inode *);
size_t __lutra_stdin_bytes(byte *, size_t, size_t);

static int input_ended;

/* The next byte of something readable, or -1 at its end. */
int __lutra_read_byte(struct description *d) {
  struct inode *file = d->inode;
  if (file->medium == STANDARD_INPUT) {
    int c = input_ended ? -1 : __lutra_stdin_byte(file->taken);
    if (c < 0) {
      input_ended = 1;
      return -1;
    }
    file->taken++;
    return c;
  }
  REQUIRE_FLUSHED(file);
  switch (file->medium) {
  case STORED:
    return d->offset < file->size ? file->data[d->offset++] : -1;
  case PIPE:
    if (file->taken < file->size)
      return file->data[file->taken++];
    if (HAS_PEER(file))
      return __lutra_receive_ahead(file) ? file->data[file->taken++] : -1;
    if (file->writers)
      __lutra_refuse("waiting on an empty pipe");
    return -1;
  case RANDOM_DEVICE:
    return __lutra_arbitrary() & 255;
  default:
    return file->medium == ZERO_DEVICE ? 0 : -1;
  }
}

ssize_t __lutra_read(struct description *d, void *to, size_t size) {
  struct inode *file = d->inode;
  if ((d->flags & ACCESS) == WRITE_ONLY)
    return NOTE_IF_STANDARD(file), FAIL(EBADF);
  if ((file->mode & TYPE) == DIRECTORY)
    return FAIL(EISDIR);
  if (file->medium == STORED) {
    REQUIRE_FLUSHED(file);
    size_t left = SELECT(d->offset < file->size, file->size - (size_t)d->offset, (size_t)0);
    size = __lutra_split(MIN(size, left));
    __lutra_copy(to, file->data + d->offset, size);
    d->offset += size;
    return size;
  }
  if (HAS_PEER(file) && file->taken == file->size && !d->read_ahead)
    return __lutra_receive(file->peer, to, size);
  if (file->medium == STANDARD_INPUT && !input_ended) {
    size_t n = __lutra_stdin_bytes(to, file->taken, size);
    file->taken += n;
    input_ended = n < size;
    return n;
  }
  if (file->medium == PIPE && file->taken < file->size)
    size = MIN(size, file->size - file->taken);
  size_t n = 0;
  for (int c; n < size && (c = __lutra_read_byte(d)) >= 0; n++)
    ((byte *)to)[n] = c;
  return n;
}

long long __lutra_seek(struct description *d, long long offset, int whence) {
  struct inode *file = d->inode;
  if (file->medium == PIPE || IN_RANGE(file->medium, STANDARD_OUTPUT, STANDARD_INPUT)) {
    NOTE_IF_STANDARD(file);
    return FAIL(ESPIPE);
  }
  if (whence == 3 || whence == 4)
    __lutra_refuse("seeking to data or a hole");
  if (!IN_RANGE(whence, 0, 2))
    return FAIL(EINVAL);
  if (file->medium != STORED)
    return 0;
  if (whence == 2 && file->parent)
    __lutra_refuse("seeking to the end of a directory"); /* ext4 gives the largest offset, and others fail */
  if (whence != 0)
    REQUIRE_FLUSHED(file);
  offset += whence == 0 ? 0 : whence == 1 ? d->offset : file->size;
  return offset < 0 ? FAIL(EINVAL) : (d->offset = offset);
}
