#ifndef _SYS_STAT_H
#define _SYS_STAT_H 1
#include <lutra/modes.h>
#include <lutra/stat.h>
#include <sys/types.h>
#ifdef __USE_FILE_OFFSET64
#define stat stat64
#define fstat fstat64
#define lstat lstat64
#define fstatat fstatat64
#else
struct stat { __STAT_MEMBERS };
#endif
#if defined __USE_FILE_OFFSET64 || defined __USE_GNU || defined _LARGEFILE64_SOURCE
struct stat64 { __STAT64_MEMBERS };
int stat64(const char *, struct stat64 *), lstat64(const char *, struct stat64 *), fstat64(int, struct stat64 *);
#endif
#define st_atime st_atim.tv_sec
#define st_mtime st_mtim.tv_sec
#define st_ctime st_ctim.tv_sec
#define S_ISFIFO(mode) (((mode) & S_IFMT) == S_IFIFO)
#define S_ISCHR(mode) (((mode) & S_IFMT) == S_IFCHR)
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISBLK(mode) (((mode) & S_IFMT) == S_IFBLK)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)
#define S_ISLNK(mode) (((mode) & S_IFMT) == S_IFLNK)
#define S_ISSOCK(mode) (((mode) & S_IFMT) == S_IFSOCK)
#define UTIME_NOW 1073741823L
#define UTIME_OMIT 1073741822L
int stat(const char *, struct stat *), lstat(const char *, struct stat *), fstat(int, struct stat *);
int fstatat(int, const char *, struct stat *, int);
int chmod(const char *, mode_t), fchmod(int, mode_t), fchmodat(int, const char *, mode_t, int);
int mkdir(const char *, mode_t), mkdirat(int, const char *, mode_t);
int mkfifo(const char *, mode_t), mkfifoat(int, const char *, mode_t);
int mknod(const char *, mode_t, dev_t), mknodat(int, const char *, mode_t, dev_t);
int utimensat(int, const char *, const struct timespec[2], int), futimens(int, const struct timespec[2]);
mode_t umask(mode_t);
#ifdef __USE_MISC
#define S_IREAD 0400
#define S_IWRITE 0200
#define S_IEXEC 0100
#define ACCESSPERMS 0777
#define ALLPERMS 07777
#define DEFFILEMODE 0666
#define S_BLKSIZE 512
int lchmod(const char *, mode_t);
#endif
#endif
