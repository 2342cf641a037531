/* Sorting and searching arrays. */
#include <lutra/model.h>

/* One of the two functions is set. */
struct order {
  int (*plain)(const void *, const void *);
  int (*with_context)(const void *, const void *, void *);
  void *context;
  size_t each;
};

/* A merge sort, because glibc's is: equal items then end up in the same order
   as in a native run. */
static void merge_sort(char *items, size_t count, char *spare, struct order *by) {
  if (count < 2)
    return;
  size_t each = by->each, middle = count / 2 * each, end = count * each;
  merge_sort(items, count / 2, spare, by);
  merge_sort(items + middle, count - count / 2, spare, by);
  size_t left = 0, right = middle, done = 0;
  for (; left < middle && right < end; done += each) {
    int order = by->plain ? by->plain(items + left, items + right)
                          : by->with_context(items + left, items + right, by->context);
    if (order <= 0) {
      __lutra_copy(spare + done, items + left, each);
      left += each;
    } else {
      __lutra_copy(spare + done, items + right, each);
      right += each;
    }
  }
  __lutra_copy(spare + done, items + left, middle - left);
  __lutra_copy(items, spare, done + middle - left);
}

/* From this many bytes glibc allocates, and sorts another way if that fails. */
enum { LARGE_SORT = 1024 };

static void sort(void *items, size_t count, struct order by) {
  if (count < 2)
    return;
  volatile char last = ((char *)items)[count * by.each - 1];
  count = __lutra_split(count);
  if (__lutra_may(count * by.each >= LARGE_SORT))
    __lutra_premise(CHOICES_PREMISE);
  char spare[count * by.each]; /* not on the heap, as a comparison may leave by longjmp */
  merge_sort(items, count, spare, &by);
}

void qsort(void *items, size_t count, size_t each, int (*compare)(const void *, const void *)) {
  sort(items, count, (struct order){.plain = compare, .each = each});
}

void qsort_r(void *items, size_t count, size_t each, int (*compare)(const void *, const void *, void *), void *context) {
  sort(items, count, (struct order){.with_context = compare, .context = context, .each = each});
}

void *bsearch(const void *key, const void *items, size_t count, size_t each, int (*compare)(const void *, const void *)) {
  for (size_t low = 0, high = count; low < high;) {
    size_t middle = (low + high) / 2;
    char *item = (char *)items + middle * each;
    int order = compare(key, item);
    if (order == 0)
      return item;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}
