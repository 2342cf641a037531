/* Flushing a stream, and asking about its state. */
#include <lutra/stream.h>

void *realloc(void *, size_t);

static int publish(struct memory_stream *memory) {
  struct inode *file = memory->description.inode;
  __lutra_premise(ALLOCATIONS_PREMISE); /* a write that could not grow the text would have cut it short */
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
  if (!d) {
    if (f->_fileno >= 0)
      NOTE_BUFFERING(); /* a real stream fails if it holds anything */
    return 0;
  }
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

/* glibc moves back over what ungetc has pushed only if that is what its buffer held. */
static void require_plain_pushback(FILE *f) {
  enum { BLOCK = 4096 };
  struct description *d = DESCRIPTION_OF(f);
  if (!d || d->inode->medium != STORED)
    return;
  int plain = f->_flags & GETTING && d->offset <= d->inode->size && (d->offset - 1) % BLOCK + 1 >= f->__pushed;
  for (int i = 0; plain && i < f->__pushed; i++)
    plain = f->__pushback[i] == d->inode->data[d->offset - 1 - i];
  if (!plain)
    __lutra_refuse("fflush after ungetc of a character that was not read");
}

static int flush(FILE *f) {
  if (f) {
    if (f->__pushed)
      require_plain_pushback(f);
    return __lutra_flush(f) || OUTPUT_FAILS() ? STREAM_FAILS(f) : 0;
  }
  for (f = __lutra_streams; f; f = f->_chain)
    if (f->_flags & PUTTING)
      __lutra_flush(f);
  return OUTPUT_FAILS() ? EOF : 0;
}

/* The flags of a stream. Code that ran before the entry may have used a standard one. */
static int flags_of(FILE *f) {
  if (IN_RANGE(f->_fileno, 0, 2))
    __lutra_premise(STATE_PREMISE);
  return f->_flags;
}

/* A write whose result was dropped is taken to have succeeded, until the program asks here. */
static int has_failed(FILE *f) {
  if (!(flags_of(f) & (_IO_ERR_SEEN | NO_WRITES)) && CALL_FAILS())
    f->_flags |= _IO_ERR_SEEN;
  return (f->_flags & _IO_ERR_SEEN) != 0;
}

void __lutra_ask_for_error(FILE *f) { has_failed(f); }

static void clear(FILE *f) {
  FORGET_END(f);
  f->_flags &= ~_IO_ERR_SEEN;
}

static int number_of(FILE *f) {
  flags_of(f);
  return f->_fileno < 0 ? FAIL(EBADF) : f->_fileno > 2 ? NUMBERED(f->_fileno) : f->_fileno;
}

enum { FULLY, BY_LINE, NOT_AT_ALL, BUFFER_SIZE = 8192 };

/* No stream here fills its buffer, but a real one may write to all of it. */
static int set_buffering(FILE *f, int mode, volatile char *buffer, size_t size) {
  if (!IN_RANGE(mode, FULLY, NOT_AT_ALL))
    return EOF;
  f->_flags = f->_flags & ~(UNBUFFERED | LINE_BUFFERED) | (mode == NOT_AT_ALL ? UNBUFFERED : mode == BY_LINE ? LINE_BUFFERED : 0);
  if (mode == NOT_AT_ALL)
    f->__buffer = NULL;
  else if (buffer && size) {
    __lutra_premise(CHOICES_PREMISE);
    buffer[size - 1] = buffer[size - 1];
    f->__buffer = buffer;
  }
  return 0;
}

int fflush(FILE *f) { return flush(f); }
int fflush_unlocked(FILE *f) { return flush(f); }
int feof(FILE *f) { return (flags_of(f) & _IO_EOF_SEEN) != 0; }
int feof_unlocked(FILE *f) { return (flags_of(f) & _IO_EOF_SEEN) != 0; }
int ferror(FILE *f) { return has_failed(f); }
int ferror_unlocked(FILE *f) { return has_failed(f); }
void clearerr(FILE *f) { clear(f); }
void clearerr_unlocked(FILE *f) { clear(f); }
int fileno(FILE *f) { return number_of(f); }
int fileno_unlocked(FILE *f) { return number_of(f); }
int setvbuf(FILE *f, char *buffer, int mode, size_t size) { return set_buffering(f, mode, buffer, size) || OUTPUT_FAILS() ? EOF : 0; }
void setbuf(FILE *f, char *buffer) { set_buffering(f, buffer ? FULLY : NOT_AT_ALL, buffer, BUFFER_SIZE); }
void setbuffer(FILE *f, char *buffer, size_t size) { set_buffering(f, buffer ? FULLY : NOT_AT_ALL, buffer, size); }
void setlinebuf(FILE *f) { set_buffering(f, BY_LINE, NULL, 0); }

/* There is one thread. */
int __fsetlocking(FILE *f, int type) {
  enum { QUERY, INTERNAL, BY_CALLER, CALLER_LOCKS = 0x8000 };
  int before = flags_of(f) & CALLER_LOCKS ? BY_CALLER : INTERNAL;
  if (type != QUERY)
    f->_flags = f->_flags & ~CALLER_LOCKS | (type == BY_CALLER ? CALLER_LOCKS : 0);
  return before;
}

/* A real stream holds what it has not yet written. */
size_t __fpending(FILE *f) {
  REQUIRE_BYTES(f, 1);
  __lutra_premise(CHOICES_PREMISE);
  return 0;
}

int __freadable(FILE *f) { return !(flags_of(f) & NO_READS); }
int __fwritable(FILE *f) { return !(flags_of(f) & NO_WRITES); }
int __freading(FILE *f) { return (flags_of(f) & (NO_WRITES | GETTING)) != 0; }
int __fwriting(FILE *f) { return flags_of(f) & (NO_READS | PUTTING); }
