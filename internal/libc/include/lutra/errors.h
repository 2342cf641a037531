/* The values of errno that models set; <errno.h> is slow to read. */
#ifndef _LUTRA_ERRORS_H
#define _LUTRA_ERRORS_H 1
#define EPERM 1
#define ENOENT 2
#define ESRCH 3
#define EINTR 4
#define EIO 5
#define EBADF 9
#define ECHILD 10
#define EAGAIN 11
#define ENOMEM 12
#define EACCES 13
#define EBUSY 16
#define EEXIST 17
#define ENOTDIR 20
#define EISDIR 21
#define EINVAL 22
#define ENOTTY 25
#define ENOSPC 28
#define ESPIPE 29
#define EDOM 33
#define ERANGE 34
#define EDEADLK 35
#define ENAMETOOLONG 36
#define ENOTEMPTY 39
#define ELOOP 40
#define EOVERFLOW 75
#define EILSEQ 84
#define ENOTSOCK 88
#define EDESTADDRREQ 89
#define ENOTSUP 95
#define EAFNOSUPPORT 97
#define EISCONN 106
#define ENOTCONN 107
#define ETIMEDOUT 110
#define LAST_ERROR 133

/* Sets errno and gives -1. */
#define FAIL(code) (__lutra_errno = (code), -1)

/* Whether the call fails for want of memory, or for a reason outside the program.
   Each sets errno if so. Where no call may fail, it notes that premise instead. */
#define ALLOCATION_FAILS() (__lutra_alloc_fails() && FAIL(ENOMEM))
#define CALL_FAILS() (__lutra_call_fails() && __lutra_set_any_error())

/* As CALL_FAILS, for a call whose failure leaves nothing else that the program can
   see without a premise. It costs no fork and no premise if the result is dropped. */
#define OUTPUT_FAILS() ({ int __seen = __lutra_observed(); __seen && __lutra_observed_failure(__seen); })
int __lutra_set_any_error(void), __lutra_observed_failure(int observed);

/* The result of a transfer that goes wrong: a count below size, or -1 with errno set. */
__PTRDIFF_TYPE__ __lutra_fall_short(__SIZE_TYPE__ size);
#endif
