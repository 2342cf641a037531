/* Reading from a stream. */
#include <lutra/stream.h>

void *realloc(void *, size_t);

/* The description to read from, or null if the stream has failed or ended. */
static struct description *source(FILE *f) {
  struct description *d = DESCRIPTION_OF(f);
  if (!d || f->_flags & NO_READS)
    __lutra_errno = EBADF;
  else if ((d->flags & ACCESS) == WRITE_ONLY)
    NOTE_IF_STANDARD(d->inode), __lutra_errno = EBADF;
  else if (d->inode->parent)
    __lutra_errno = EISDIR;
  else if (f->_flags & _IO_EOF_SEEN) {
    if (d->inode->medium == STORED && __lutra_may(d->offset < d->inode->size))
      NOTE_BUFFERING(); /* the file has grown, and a large fread would read on */
    return NULL;
  } else {
    if (f->_flags & PUTTING)
      __lutra_flush(f);
    REQUIRE_BUFFER(f);
    f->_flags |= GETTING;
    d->read_ahead = !(f->_flags & UNBUFFERED);
    if (d->inode->medium == STORED)
      d->inode->was_buffered = 1;
    return d;
  }
  f->_flags |= _IO_ERR_SEEN;
  return NULL;
}

static int reach_end(FILE *f, struct description *d) {
  f->_flags |= _IO_EOF_SEEN;
  d->read_ahead = 0;
  return EOF;
}

int __lutra_getc(FILE *f) {
  if (f->__pushed)
    return f->__pushback[--f->__pushed];
  struct description *d = source(f);
  if (!d)
    return EOF;
  if (__lutra_call_fails() && !f->_lock)
    return __lutra_set_any_error(), STREAM_FAILS(f);
  int c = __lutra_read_byte(d);
  return c < 0 ? reach_end(f, d) : c;
}

int __lutra_ungetc(int c, FILE *f) {
  if (c == EOF)
    return EOF;
  if (f->__pushed == sizeof f->__pushback)
    __lutra_refuse("pushing back more than 64 characters");
  FORGET_END(f);
  return f->__pushback[f->__pushed++] = c;
}

static size_t get_items(byte *to, size_t each, size_t count, FILE *f) {
  size_t size = each * count, n = 0;
  if (size == 0)
    return 0;
  while (f->__pushed && n < size)
    to[n++] = f->__pushback[--f->__pushed];
  if (n < size && __lutra_call_fails() && !f->_lock) {
    ssize_t some = __lutra_fall_short(size - n);
    size = n + (some < 0 ? 0 : some);
    __lutra_set_any_error();
    f->_flags |= _IO_ERR_SEEN;
  }
  for (struct description *d; n < size && (d = source(f));) {
    size_t more = __lutra_read(d, to + n, size - n);
    if (more == 0)
      reach_end(f, d);
    n += more;
  }
  return n / each;
}

static char *get_line(char *to, int size, FILE *f) {
  if (size <= 0)
    return NULL;
  int n = 0;
  for (int c = 0; (n < size - 1) & (c != '\n'); to[n++] = c)
    if ((c = __lutra_getc(f)) == EOF) {
      if (n == 0 || !(f->_flags & _IO_EOF_SEEN) && __lutra_errno != EAGAIN)
        return NULL;
      break;
    }
  to[n] = 0;
  return to;
}

/* Grows the buffer as glibc does, since a program may overrun it or not. */
static ssize_t get_until(char **line, size_t *size, int delimiter, FILE *f) {
  if (!line || !size)
    return FAIL(EINVAL);
  if (f->_flags & _IO_ERR_SEEN)
    return -1;
  if (!*line || !*size) {
    *size = 120;
    if (!(*line = realloc(NULL, 120)))
      return -1;
  }
  size_t n = 0, room = *size;
  for (int c; (c = __lutra_getc(f)) != EOF;) {
    if (n + 2 > room) {
      char *longer = realloc(*line, room = 2 * room);
      if (!longer)
        return -1;
      *line = longer;
    }
    (*line)[n++] = c;
    if (c == (byte)delimiter)
      break;
  }
  if (n == 0)
    return -1;
  size_t wanted = n + 1 > 2 * *size ? n + 1 : n + 1 > *size ? 2 * *size : *size;
  if (wanted != room) {
    char *fitted = realloc(*line, wanted);
    if (!fitted)
      return -1;
    *line = fitted;
  }
  *size = wanted;
  (*line)[n] = 0;
  return n;
}

/* Gone from C11, and kept because it is the classic overflow. */
char *gets(char *to) {
  size_t n = 0;
  int c;
  while (c = __lutra_getc(stdin), (c != EOF) & (c != '\n'))
    to[n++] = c;
  if (c == EOF && (n == 0 || !(stdin->_flags & _IO_EOF_SEEN)))
    return NULL;
  to[n] = 0;
  return to;
}

int fgetc(FILE *f) { return __lutra_getc(f); }
int fgetc_unlocked(FILE *f) { return __lutra_getc(f); }
int getc(FILE *f) { return __lutra_getc(f); }
int getc_unlocked(FILE *f) { return __lutra_getc(f); }
int _IO_getc(FILE *f) { return __lutra_getc(f); }
int __uflow(FILE *f) { return __lutra_getc(f); }
int getchar(void) { return __lutra_getc(stdin); }
int getchar_unlocked(void) { return __lutra_getc(stdin); }
int ungetc(int c, FILE *f) { return __lutra_observed() & RESULT_OBSERVED && ALLOCATION_FAILS() ? EOF : __lutra_ungetc(c, f); }
char *fgets(char *to, int size, FILE *f) { return get_line(to, size, f); }
char *fgets_unlocked(char *to, int size, FILE *f) { return get_line(to, size, f); }
size_t fread(void *to, size_t each, size_t n, FILE *f) { return get_items(to, each, n, f); }
size_t fread_unlocked(void *to, size_t each, size_t n, FILE *f) { return get_items(to, each, n, f); }
ssize_t getline(char **line, size_t *size, FILE *f) { return get_until(line, size, '\n', f); }
ssize_t getdelim(char **line, size_t *size, int end, FILE *f) { return get_until(line, size, end, f); }
ssize_t __getdelim(char **line, size_t *size, int end, FILE *f) { return get_until(line, size, end, f); }
