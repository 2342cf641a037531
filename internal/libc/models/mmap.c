/* Mapping memory. A mapping is one object, and can only be removed whole. */
#include <lutra/files.h>

enum { READ_AND_WRITE = 3, SHARED = 1, PRIVATE = 2, ANONYMOUS = 0x20, HINTS = 0xc000, PAGE = 4096 };

/* More than this fits in no address space. */
#define LARGEST (sizeof(size_t) == 8 ? (size_t)(1ULL << 56) : NO_LIMIT / 2 - PAGE)
#define FAILED(code) (__lutra_errno = (code), (void *)-1)
#define WHOLE_PAGES(size) ((size) + PAGE - 1 & -(size_t)PAGE)

/* The list also keeps mappings from counting as leaks. */
static struct mapping {
  struct mapping *next;
  void *start;
  size_t size;
} *mappings;

static void *map(size_t size, int protection, int flags, int fd, long long offset) {
  flags &= ~HINTS;
  if (protection != READ_AND_WRITE || flags != PRIVATE && flags != (ANONYMOUS | PRIVATE) && flags != (ANONYMOUS | SHARED))
    __lutra_refuse("a mapping that is protected, at a fixed place, or shared with a file");
  if (size == 0 || offset % PAGE)
    return FAILED(EINVAL);
  if (size > LARGEST || __lutra_alloc_fails())
    return FAILED(ENOMEM);
  size = WHOLE_PAGES(size);
  struct description from;
  if (!(flags & ANONYMOUS)) {
    struct description *d = __lutra_operate_on(fd);
    if (!d || (d->flags & ACCESS) == WRITE_ONLY)
      return FAILED(d ? EACCES : __lutra_errno);
    if ((d->inode->mode & TYPE) != REGULAR || offset < 0 || offset + size > WHOLE_PAGES(d->inode->size))
      __lutra_refuse("mapping pages that are not in a regular file");
    from = *d;
    from.offset = offset;
  }
  struct mapping *m = __lutra_alloc(sizeof *m);
  *m = (struct mapping){mappings, __lutra_alloc_reserved(size, PAGE), size};
  mappings = m;
  __lutra_fill(m->start, 0, size);
  if (!(flags & ANONYMOUS))
    __lutra_read(&from, m->start, size);
  return m->start;
}

void *mmap(void *hint, size_t size, int protection, int flags, int fd, long offset) { return map(size, protection, flags, fd, offset); }
void *mmap64(void *hint, size_t size, int protection, int flags, int fd, __INT64_TYPE__ offset) { return map(size, protection, flags, fd, offset); }

static int unmap(void *start, size_t size) {
  for (struct mapping **link = &mappings, *m; (m = *link); link = &m->next)
    if (m->start == start && m->size == WHOLE_PAGES(size)) {
      *link = m->next;
      __lutra_free(start);
      __lutra_free(m);
      return 0;
    }
  __lutra_refuse("unmapping anything but a whole mapping");
}

int munmap(void *start, size_t size) { return size == 0 ? FAIL(EINVAL) : unmap(start, size); }
