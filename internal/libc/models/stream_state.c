/* Flushing a stream, and asking about its state. */
#include <lutra/stream.h>

void *realloc(void *, size_t);

static int publish(struct memory_stream *memory) {
  struct inode *file = memory->description.inode;
  char *text = realloc(memory->published, file->size + 1);
  if (!text)
    return EOF;
  __lutra_copy(text, file->data, file->size);
  text[file->size] = 0;
  *memory->text = memory->published = text;
  *memory->size = MIN(file->size, (size_t)memory->description.offset);
  return 0;
}

int __lutra_flush(FILE *f) {
  struct memory_stream *memory = f->_lock;
  struct description *d = memory ? &memory->description : f->_fileno < 0 ? NULL : __lutra_descriptors[f->_fileno];
  if (!d)
    return 0;
  if (d->inode->unflushed == f)
    d->inode->unflushed = NULL;
  if (d->inode->medium == STORED) {
    if (f->__pushed)
      d->offset -= MIN(d->offset, (long long)f->__pushed);
    d->read_ahead = f->__pushed = 0;
  }
  f->_flags &= ~PUTTING;
  return memory && memory->text ? publish(memory) : 0;
}

static int flush(FILE *f) {
  if (f)
    return __lutra_flush(f);
  for (f = __lutra_streams; f; f = f->_chain)
    if (f->_flags & PUTTING)
      __lutra_flush(f);
  return 0;
}

/* Devices do not fail here, which is an assumption about the world. */
static int has_failed(FILE *f) {
  __lutra_premise(ENVIRONMENT_PREMISE);
  return (f->_flags & _IO_ERR_SEEN) != 0;
}

static int number_of(FILE *f) { return f->_fileno < 0 ? FAIL(EBADF) : f->_fileno; }

static int set_buffering(FILE *f, int mode) {
  if (!IN_RANGE(mode, 0, 2))
    return EOF;
  f->_flags = f->_flags & ~(UNBUFFERED | LINE_BUFFERED) | (mode == 2 ? UNBUFFERED : mode ? LINE_BUFFERED : 0);
  return 0;
}

int fflush(FILE *f) { return flush(f); }
int fflush_unlocked(FILE *f) { return flush(f); }
int feof(FILE *f) { return (f->_flags & _IO_EOF_SEEN) != 0; }
int feof_unlocked(FILE *f) { return (f->_flags & _IO_EOF_SEEN) != 0; }
int ferror(FILE *f) { return has_failed(f); }
int ferror_unlocked(FILE *f) { return has_failed(f); }
void clearerr(FILE *f) { f->_flags &= ~(_IO_EOF_SEEN | _IO_ERR_SEEN); }
void clearerr_unlocked(FILE *f) { f->_flags &= ~(_IO_EOF_SEEN | _IO_ERR_SEEN); }
int fileno(FILE *f) { return number_of(f); }
int fileno_unlocked(FILE *f) { return number_of(f); }
int setvbuf(FILE *f, char *buffer, int mode, size_t size) { return set_buffering(f, mode); }
void setbuf(FILE *f, char *buffer) { set_buffering(f, buffer ? 0 : 2); }
void setbuffer(FILE *f, char *buffer, size_t size) { set_buffering(f, buffer ? 0 : 2); }
void setlinebuf(FILE *f) { set_buffering(f, 1); }

/* There is one thread. */
void flockfile(FILE *f) {}
void funlockfile(FILE *f) {}
int ftrylockfile(FILE *f) { return 0; }
int __fsetlocking(FILE *f, int type) { return 1; }

/* How much a real stream holds depends on what it is connected to. */
size_t __fpending(FILE *f) {
  __lutra_premise(ENVIRONMENT_PREMISE);
  return 0;
}

int __freadable(FILE *f) { return !(f->_flags & NO_READS); }
int __fwritable(FILE *f) { return !(f->_flags & NO_WRITES); }
int __freading(FILE *f) { return (f->_flags & (NO_WRITES | GETTING)) != 0; }
int __fwriting(FILE *f) { return f->_flags & (NO_READS | PUTTING); }
