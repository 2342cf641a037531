/* The heap. */
#include <lutra/model.h>

size_t __lutra_heap_size(void *);

/* No object is larger than PTRDIFF_MAX. */
#define FAILS(size) ((ssize_t)(size) < 0 || __lutra_alloc_fails())

static void *no_memory(void) {
  __lutra_errno = 12; /* ENOMEM */
  return NULL;
}

void *malloc(size_t size) {
  if (FAILS(size))
    return no_memory();
  return __lutra_alloc(size);
}

void free(void *p) { __lutra_free(p); }

void *calloc(size_t count, size_t each) {
  size_t size = count * each;
  /* Dividing is costly for a solver, and needless while both are small. */
  int large = (count | each) >> (4 * sizeof size) != 0;
  if (__lutra_may(large) && large & (count > NO_LIMIT / (each + !each)))
    return no_memory();
  if (FAILS(size))
    return no_memory();
  void *p = __lutra_alloc(size);
  __lutra_fill(p, 0, size);
  return p;
}

/* The object always moves, so that any use of the old pointer is a fault. */
void *realloc(void *old, size_t size) {
  size_t kept = 0;
  if (old) {
    kept = __lutra_heap_size(old);
    if (size == 0) {
      __lutra_free(old);
      return NULL;
    }
  }
  if (FAILS(size))
    return no_memory();
  void *p = __lutra_alloc(size);
  __lutra_copy(p, old, MIN(kept, size));
  __lutra_free(old);
  return p;
}
