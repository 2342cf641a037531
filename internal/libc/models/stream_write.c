/* The standard streams, and writing to a stream. */
#include <lutra/stream.h>

int __lutra_printing(void);
size_t __lutra_measure(const char *, size_t);

FILE _IO_2_1_stdin_ = {NO_WRITES, ._fileno = 0};
FILE _IO_2_1_stdout_ = {NO_READS, ._chain = &_IO_2_1_stdin_, ._fileno = 1};
FILE _IO_2_1_stderr_ = {NO_READS | UNBUFFERED, ._chain = &_IO_2_1_stdout_, ._fileno = 2};
FILE *stdin = &_IO_2_1_stdin_, *stdout = &_IO_2_1_stdout_, *stderr = &_IO_2_1_stderr_;
FILE *__lutra_streams = &_IO_2_1_stderr_;

int __lutra_discards(FILE *f) {
  if (f->_flags & NO_WRITES || f->_fileno < 0 || !__lutra_descriptors[f->_fileno])
    return 0;
  REQUIRE_BUFFER(f);
  enum medium medium = __lutra_descriptors[f->_fileno]->inode->medium;
  return medium == NULL_DEVICE || (IN_RANGE(medium, STANDARD_OUTPUT, STANDARD_ERROR) && !__lutra_printing());
}

/* Gives 0, or EOF if the bytes could not be written. */
int __lutra_put(FILE *f, const void *bytes, size_t size) {
  struct description *d = DESCRIPTION_OF(f);
  if (!d || f->_flags & NO_WRITES || (d->flags & ACCESS) == READ_ONLY) {
    if (d && !(f->_flags & NO_WRITES))
      NOTE_IF_STANDARD(d->inode);
    if (f->_fileno >= 0 && !(f->_flags & (NO_WRITES | UNBUFFERED)))
      NOTE_BUFFERING(); /* a real stream fails only when it is flushed */
    f->_flags |= _IO_ERR_SEEN;
    return FAIL(EBADF);
  }
  REQUIRE_BUFFER(f);
  struct inode *file = d->inode;
  if (file->medium != STORED && file->medium != PIPE) {
    __lutra_write(d, bytes, size);
    return 0;
  }
  if (f->__pushed)
    __lutra_refuse("writing to a stream after ungetc");
  if (file->unflushed == f)
    file->unflushed = NULL;
  __lutra_write(d, bytes, size);
  if (!(f->_flags & UNBUFFERED))
    file->unflushed = f;
  f->_flags = f->_flags & ~GETTING | PUTTING;
  return 0;
}

static int put_byte(byte c, FILE *f) { return __lutra_put(f, &c, 1) || OUTPUT_FAILS() ? STREAM_FAILS(f) : c; }

/* Gives the string's length, or -1. */
ssize_t __lutra_put_string(FILE *f, const char *s) {
  if (__lutra_discards(f))
    return __lutra_measure(s, NO_LIMIT);
  size_t n = __lutra_strlen(s);
  return n > 0 && __lutra_put(f, s, n) ? -1 : n;
}

static int put_string(const char *s, FILE *f) { return __lutra_put_string(f, s) < 0 || OUTPUT_FAILS() ? STREAM_FAILS(f) : 1; }

static size_t put_items(const void *items, size_t each, size_t count, FILE *f) {
  size_t size = each * count;
  if (__lutra_is_concrete(size) && size == 0 || __lutra_put(f, items, size))
    return 0;
  if (OUTPUT_FAILS() && size != 0) {
    f->_flags |= _IO_ERR_SEEN;
    size_t some = __lutra_arbitrary();
    return MIN(some, count - 1);
  }
  return SELECT(size != 0, count, (size_t)0);
}

int puts(const char *s) {
  ssize_t n = __lutra_put_string(stdout, s);
  return n < 0 || __lutra_put(stdout, "\n", 1) || OUTPUT_FAILS() ? STREAM_FAILS(stdout) : n + 1;
}

int fputc(int c, FILE *f) { return put_byte(c, f); }
int fputc_unlocked(int c, FILE *f) { return put_byte(c, f); }
int putc(int c, FILE *f) { return put_byte(c, f); }
int putc_unlocked(int c, FILE *f) { return put_byte(c, f); }
int _IO_putc(int c, FILE *f) { return put_byte(c, f); }
int __overflow(FILE *f, int c) { return put_byte(c, f); }
int putchar(int c) { return put_byte(c, stdout); }
int putchar_unlocked(int c) { return put_byte(c, stdout); }
int fputs(const char *s, FILE *f) { return put_string(s, f); }
int fputs_unlocked(const char *s, FILE *f) { return put_string(s, f); }
size_t fwrite(const void *p, size_t each, size_t n, FILE *f) { return put_items(p, each, n, f); }
size_t fwrite_unlocked(const void *p, size_t each, size_t n, FILE *f) { return put_items(p, each, n, f); }
