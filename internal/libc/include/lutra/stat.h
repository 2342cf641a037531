/* The members of struct stat, and of the struct stat64 that differs on ILP32. */
#ifndef _LUTRA_STAT_H
#define _LUTRA_STAT_H 1
#include <lutra/timespec.h>
#ifdef __LP64__
#define __STAT_MEMBERS                        \
  unsigned long st_dev, st_ino, st_nlink;     \
  unsigned st_mode, st_uid, st_gid, __gap;    \
  unsigned long st_rdev;                      \
  long st_size, st_blksize, st_blocks;        \
  struct timespec st_atim, st_mtim, st_ctim;  \
  long __spare[3];
#define __STAT64_MEMBERS __STAT_MEMBERS
#else
#define __STAT_FRONT(inode, offset)           \
  unsigned long long st_dev;                  \
  unsigned __gap;                             \
  unsigned long inode;                        \
  unsigned st_mode, st_nlink, st_uid, st_gid; \
  unsigned long long st_rdev;                 \
  unsigned __second_gap;                      \
  offset st_size;                             \
  long st_blksize;                            \
  offset st_blocks;                           \
  struct timespec st_atim, st_mtim, st_ctim;
#define __STAT_MEMBERS __STAT_FRONT(st_ino, long) long __spare[2];
#define __STAT64_MEMBERS __STAT_FRONT(__short_inode, long long) unsigned long long st_ino;
#endif
#endif
