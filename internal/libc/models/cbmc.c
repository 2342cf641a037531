/* What the front end calls for CBMC's built-in functions. */
#include <lutra/model.h>
#include <stdarg.h>

/* Gives bytes any values. They are uninitialised ones, since an input needs a known size. */
void __lutra_havoc(void *at, size_t size) {
  void *any = __lutra_alloc(size);
  __lutra_copy(at, any, size);
  __lutra_free(any);
}

enum { MOST_CALLS = 1024, MOST_ARGUMENTS = 8 };

static struct call {
  const void *function;
  u64 arguments[MOST_ARGUMENTS], result;
} calls[MOST_CALLS];
static int call_count;

/* An uninterpreted function, by Ackermann's reduction and with no fork: the result is fresh
   unless an earlier call had the same arguments. The count that follow are each a u64. */
u64 __lutra_uninterpreted(const void *function, u64 fresh, int count, ...) {
  if (count > MOST_ARGUMENTS)
    __lutra_refuse("an uninterpreted function of more than 8 arguments");
  if (call_count == MOST_CALLS)
    __lutra_refuse("a path with more than 1,024 calls of uninterpreted functions");
  struct call *call = &calls[call_count];
  va_list list;
  va_start(list, count);
  for (int i = 0; i < count; i++)
    call->arguments[i] = va_arg(list, u64);
  va_end(list);

  u64 result = fresh;
  for (int earlier = 0; earlier < call_count; earlier++) {
    if (calls[earlier].function != function)
      continue;
    int same = 1;
    for (int i = 0; i < count; i++)
      same &= calls[earlier].arguments[i] == call->arguments[i];
    result = SELECT(same, calls[earlier].result, result);
  }
  call->function = function;
  call->result = result;
  call_count++;
  return result;
}
