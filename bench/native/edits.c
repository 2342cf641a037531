/* The run time of a program with edits compiled in. BENCH_EDIT is the number of the
   edit to switch on; with -1, each edit that runs is listed. BENCH_FAILING counts the
   allocation that fails, from 1. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_EDITS = 1 << 20 };

static int chosen, failing, allocations;
static char has_run[MOST_EDITS];

__attribute__((constructor(101))) static void read_settings(void) {
  chosen = atoi(getenv("BENCH_EDIT"));
  failing = atoi(getenv("BENCH_FAILING"));
}

int bench_is_edited(int edit) {
  if (chosen < 0 && edit < MOST_EDITS && !has_run[edit]) {
    has_run[edit] = 1;
    fprintf(stderr, "bench: edit %d after %d allocations\n", edit, allocations);
  }
  return edit == chosen;
}

static int fails(void) {
  if (++allocations != failing)
    return 0;
  errno = ENOMEM;
  return 1;
}

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);

void *__wrap_malloc(size_t size) { return fails() ? NULL : __real_malloc(size); }
void *__wrap_calloc(size_t count, size_t size) { return fails() ? NULL : __real_calloc(count, size); }
void *__wrap_realloc(void *old, size_t size) { return fails() ? NULL : __real_realloc(old, size); }
