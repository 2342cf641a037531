/* Listing a directory. The order, which a real one leaves open, is ".", "..",
   and then the newest name first. */
#include <lutra/paths.h>

#define ENTRY(name, number)  \
  struct name {              \
    unsigned number d_ino;   \
    number d_off;            \
    unsigned short d_reclen; \
    byte d_type;             \
    char d_name[256];        \
  }

ENTRY(dirent, long);
ENTRY(dirent64, __INT64_TYPE__);

/* The names are those there at the first read, so that removing one skips no other. */
typedef struct __dirstream {
  int fd, started;
  struct entry *left;
  union {
    struct dirent plain;
    struct dirent64 large;
  } last;
} DIR;

static DIR *new_directory_stream(int fd) {
  struct description *d = fd < 0 ? NULL : __lutra_description(fd);
  if (!d || !d->inode->parent && FAIL(ENOTDIR) || ALLOCATION_FAILS())
    return NULL;
  DIR *stream = __lutra_alloc(sizeof *stream);
  *stream = (DIR){fd};
  __lutra_forget_opener(__lutra_split(fd));
  return stream;
}

static void push(DIR *stream, const char *name, size_t length, struct inode *file) {
  struct entry *copy = __lutra_alloc(sizeof *copy + length + 1);
  *copy = (struct entry){stream->left, file, length};
  __lutra_copy(copy->name, name, length + 1);
  stream->left = copy;
}

static void push_all(DIR *stream, struct entry *e) {
  if (e) {
    push_all(stream, e->next);
    push(stream, e->name, e->length, e->inode);
  }
}

static void pop(DIR *stream) {
  struct entry *first = stream->left;
  stream->left = first->next;
  __lutra_free(first);
}

static struct entry *next(DIR *stream) {
  if (CALL_FAILS())
    return NULL;
  if (!stream->started) {
    struct description *d = __lutra_description(stream->fd);
    if (!d)
      return NULL;
    __lutra_premise(FILES_PREMISE);
    __lutra_premise(CHOICES_PREMISE);
    push_all(stream, d->inode->entries);
    push(stream, "..", 2, d->inode->parent);
    push(stream, ".", 1, d->inode);
    stream->started = 1;
  }
  return stream->left;
}

#define READ(function, type, member)                                                                   \
  struct type *function(DIR *stream) {                                                                 \
    struct entry *e = next(stream);                                                                    \
    if (!e)                                                                                            \
      return NULL;                                                                                     \
    stream->last.member = (struct type){e->inode->number, 0, sizeof(struct type), e->inode->mode >> 12}; \
    __lutra_copy(stream->last.member.d_name, e->name, e->length + 1);                                  \
    pop(stream);                                                                                       \
    return &stream->last.member;                                                                       \
  }

READ(readdir, dirent, plain)
READ(readdir64, dirent64, large)

static void restart(DIR *stream) {
  while (stream->left)
    pop(stream);
  stream->started = 0;
}

DIR *opendir(const char *path) {
  int fd = __lutra_open(WORKING_DIRECTORY, path, ONLY_DIRECTORY | CLOSE_ON_EXEC, 0);
  DIR *stream = new_directory_stream(fd);
  if (!stream && fd >= 0)
    __lutra_close(fd);
  return stream;
}

DIR *fdopendir(int fd) { return __lutra_operate_on(fd) ? new_directory_stream(fd) : NULL; }
int dirfd(DIR *stream) { return NUMBERED(stream->fd); }
void rewinddir(DIR *stream) { restart(stream); }

int closedir(DIR *stream) {
  if (!stream)
    return FAIL(EINVAL);
  int fd = stream->fd;
  restart(stream);
  __lutra_free(stream);
  return __lutra_close(fd) || OUTPUT_FAILS() ? -1 : 0;
}
