/* The values of errno that models set; <errno.h> is slow to read. */
#ifndef _LUTRA_ERRORS_H
#define _LUTRA_ERRORS_H 1
#define EPERM 1
#define ENOENT 2
#define ESRCH 3
#define EBADF 9
#define ECHILD 10
#define ENOMEM 12
#define EACCES 13
#define EBUSY 16
#define EEXIST 17
#define ENOTDIR 20
#define EISDIR 21
#define EINVAL 22
#define ENOTTY 25
#define ESPIPE 29
#define EDOM 33
#define ERANGE 34
#define ENAMETOOLONG 36
#define ENOTEMPTY 39
#define ELOOP 40
#define EOVERFLOW 75
#define EILSEQ 84
#define ENOTSUP 95

/* Sets errno and gives -1. */
#define FAIL(code) (__lutra_errno = (code), -1)
#endif
