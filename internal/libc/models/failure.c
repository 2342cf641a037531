/* What a call does when it fails for a reason outside the program. */
#include <lutra/errors.h>
#include <lutra/model.h>

/* Any error that Linux has. It is EIO unless a witness says otherwise. */
static int any_error(void) {
  int code = __lutra_arbitrary() ^ EIO;
  return SELECT(IN_RANGE(code, 1, LAST_ERROR), code, (int)EIO);
}

int __lutra_set_any_error(void) { return FAIL(any_error()); }

/* A call whose result is dropped can show its failure only in errno. That takes
   no fork, so the call goes on as if it had succeeded. */
int __lutra_observed_failure(int observed) {
  if (observed & RESULT_OBSERVED)
    return CALL_FAILS();
  int fails = __lutra_call_fails();
  if (__lutra_may(fails))
    __lutra_errno = SELECT(fails, any_error(), __lutra_errno);
  return 0;
}

ssize_t __lutra_fall_short(size_t size) {
  size_t count = (size_t)__lutra_arbitrary() - 1;
  return count < size && count < 0x7fffffff ? (ssize_t)count : __lutra_set_any_error();
}
