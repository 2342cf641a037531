#ifndef _SYS_SELECT_H
#define _SYS_SELECT_H 1
#include <features.h>
#include <lutra/timespec.h>
#define FD_SETSIZE 1024
#define __FD_BITS (8 * (int)sizeof(long))
typedef struct {
  long fds_bits[FD_SETSIZE / __FD_BITS];
} fd_set;
#define FD_ZERO(set) ((void)(*(set) = (fd_set){{0}}))
#define FD_SET(fd, set) ((void)((set)->fds_bits[(fd) / __FD_BITS] |= 1UL << (fd) % __FD_BITS))
#define FD_CLR(fd, set) ((void)((set)->fds_bits[(fd) / __FD_BITS] &= ~(1UL << (fd) % __FD_BITS)))
#define FD_ISSET(fd, set) ((int)((set)->fds_bits[(fd) / __FD_BITS] >> (fd) % __FD_BITS & 1))
int select(int, fd_set *, fd_set *, fd_set *, struct timeval *);
#endif
