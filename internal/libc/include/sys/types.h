#ifndef _SYS_TYPES_H
#define _SYS_TYPES_H 1
#include <lutra/base.h>
#include <lutra/integers.h>
typedef __PTRDIFF_TYPE__ ssize_t;
typedef int pid_t, key_t, clockid_t;
typedef __INT64 off64_t, loff_t;
typedef unsigned mode_t, uid_t, gid_t, id_t, useconds_t, u_int32_t;
typedef unsigned char u_int8_t;
typedef unsigned short u_int16_t;
typedef unsigned __INT64 dev_t, ino64_t, u_int64_t;
typedef __SIZE_TYPE__ nlink_t;
typedef long time_t, clock_t, suseconds_t, blksize_t;
typedef __OFFSET off_t, blkcnt_t;
typedef unsigned __OFFSET ino_t;
#ifdef __USE_MISC
#include <endian.h>
typedef unsigned char u_char;
typedef unsigned short u_short, ushort;
typedef unsigned u_int, uint;
typedef unsigned long u_long, ulong;
typedef char *caddr_t;
#endif
#endif
