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

/* Only the bytes that were asked for may be used. */
size_t malloc_usable_size(void *p) { return p ? __lutra_heap_size(p) : 0; }

void *aligned_alloc(size_t alignment, size_t size) { return malloc(size); }
void *memalign(size_t alignment, size_t size) { return malloc(size); }
void *valloc(size_t size) { return malloc(size); }

int posix_memalign(void **result, size_t alignment, size_t size) {
  if ((alignment < sizeof(void *)) | ((alignment & alignment - 1) != 0))
    return EINVAL;
  void *p = malloc(size);
  if (!p)
    return ENOMEM;
  *result = p;
  return 0;
}
