/* Streams. They have no buffers: each works straight on its description. */
#ifndef _LUTRA_STREAM_H
#define _LUTRA_STREAM_H 1
#include <lutra/file.h>
#include <lutra/files.h>

#define EOF (-1)

/* In _flags, where glibc has them. */
enum { UNBUFFERED = 2, NO_READS = 4, NO_WRITES = 8, LINE_BUFFERED = 0x200, PUTTING = 0x800, GETTING = 0x100 };

/* What _lock points to in a stream on memory, which has no descriptor. */
struct memory_stream {
  struct description description;
  char **text; /* where open_memstream publishes */
  size_t *size;
  char *published;
};

extern FILE *stdin, *stdout, *stderr;
extern FILE *__lutra_streams; /* the open ones, along _chain */

#define DESCRIPTION_OF(f) ((f)->_lock ? (struct description *)(f)->_lock : __lutra_description((f)->_fileno))

/* Marks the stream as failed, and gives EOF. */
#define STREAM_FAILS(f) ((f)->_flags |= _IO_ERR_SEEN, EOF)

/* Lets the stream be read again. A terminal would give more after its end. */
#define FORGET_END(f)                                        \
  do {                                                       \
    if ((f)->_flags & _IO_EOF_SEEN && (f)->_fileno == 0)     \
      __lutra_premise(DESCRIPTORS_PREMISE);                  \
    (f)->_flags &= ~_IO_EOF_SEEN;                            \
  } while (0)

/* Faults if the buffer that the program gave the stream has gone. */
#define REQUIRE_BUFFER(f) ((f)->__buffer ? (void)*(f)->__buffer : (void)0)

int __lutra_getc(FILE *), __lutra_ungetc(int, FILE *);
int __lutra_put(FILE *, const void *, size_t);
ssize_t __lutra_put_string(FILE *, const char *);
int __lutra_flush(FILE *);

/* Whether nobody will read what is written to the stream. */
int __lutra_discards(FILE *);
#endif
