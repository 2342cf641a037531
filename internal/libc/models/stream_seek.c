/* Positions in a stream. */
#include <lutra/stream.h>

static int seek(FILE *f, long long offset, int whence) {
  struct description *d = DESCRIPTION_OF(f);
  if (!d || !f->_lock && CALL_FAILS())
    return -1;
  __lutra_flush(f);
  int grows = f->_lock && !(f->_flags & NO_WRITES);
  if (grows && whence == 2 && d->offset != d->inode->size)
    __lutra_refuse("seeking to the end of a stream on memory from before it");
  long long before = d->offset;
  if (__lutra_seek(d, offset, whence) < 0)
    return -1;
  if (grows && d->offset > d->inode->size)
    __lutra_resize(d->inode, d->offset = __lutra_pin(d->offset));
  if (f->_lock && d->offset > d->inode->size) {
    d->offset = before;
    return FAIL(EINVAL);
  }
  f->_flags &= ~(_IO_EOF_SEEN | GETTING);
  f->__pushed = 0;
  return 0;
}

static long long tell(FILE *f) {
  struct description *d = DESCRIPTION_OF(f);
  if (!d || !f->_lock && CALL_FAILS())
    return -1;
  if (IN_RANGE(d->inode->medium, NULL_DEVICE, RANDOM_DEVICE))
    NOTE_BUFFERING(); /* a device's offset is zero, and the rest is what the stream holds */
  return d->inode->medium == STORED ? d->offset - f->__pushed : __lutra_seek(d, 0, 1);
}

int fseek(FILE *f, long offset, int whence) { return seek(f, offset, whence); }
int fseeko(FILE *f, long offset, int whence) { return seek(f, offset, whence); }
int fseeko64(FILE *f, __INT64 offset, int whence) { return seek(f, offset, whence); }
long ftell(FILE *f) { return tell(f); }
long ftello(FILE *f) { return tell(f); }
__INT64 ftello64(FILE *f) { return tell(f); }

void rewind(FILE *f) {
  seek(f, 0, 0);
  f->_flags &= ~(_IO_EOF_SEEN | _IO_ERR_SEEN);
}

/* An fpos_t starts with its offset. */
int fgetpos(FILE *f, long *position) { return (*position = tell(f)) < 0 ? -1 : 0; }
int fgetpos64(FILE *f, __INT64 *position) { return (*position = tell(f)) < 0 ? -1 : 0; }
int fsetpos(FILE *f, const long *position) { return seek(f, *position, 0); }
int fsetpos64(FILE *f, const __INT64 *position) { return seek(f, *position, 0); }
