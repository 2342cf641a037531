/* The rest of the malloc family. */
#include <lutra/errors.h>
#include <lutra/model.h>

void *malloc(size_t), *realloc(void *, size_t);
size_t __lutra_heap_size(void *);

void *reallocarray(void *old, size_t count, size_t each) {
  int large = (count | each) >> (4 * sizeof count) != 0;
  if (__lutra_may(large) && large & (count > NO_LIMIT / (each + !each))) {
    __lutra_errno = ENOMEM;
    return NULL;
  }
  return realloc(old, count * each);
}

/* Only the bytes that were asked for may be used. glibc rounds up. */
size_t malloc_usable_size(void *p) {
  __lutra_premise(CHOICES_PREMISE);
  return p ? __lutra_heap_size(p) : 0;
}

#define ALIGNED(n) \
  if (alignment <= n) \
    return __lutra_alloc_aligned(size, n)

static void *allocate(size_t alignment, size_t size) {
  if (alignment <= 2 * sizeof(void *))
    return malloc(size);
  if ((ssize_t)size < 0 || __lutra_alloc_fails()) {
    __lutra_errno = ENOMEM;
    return NULL;
  }
  ALIGNED(16); ALIGNED(32); ALIGNED(64); ALIGNED(128); ALIGNED(256);
  ALIGNED(512); ALIGNED(1024); ALIGNED(2048); ALIGNED(4096); ALIGNED(65536);
  __lutra_refuse("an alignment above 64 KiB");
}

void *aligned_alloc(size_t alignment, size_t size) { return allocate(alignment, size); }
void *memalign(size_t alignment, size_t size) { return allocate(alignment, size); }
void *valloc(size_t size) { return allocate(4096, size); }

int posix_memalign(void **result, size_t alignment, size_t size) {
  if ((alignment < sizeof(void *)) | ((alignment & alignment - 1) != 0))
    return EINVAL;
  void *p = allocate(alignment, size);
  if (!p)
    return ENOMEM;
  *result = p;
  return 0;
}
