#ifndef _UNISTD_H
#define _UNISTD_H 1
#include <lutra/getopt.h>
#include <sys/types.h>
typedef __PTRDIFF_TYPE__ intptr_t;
typedef unsigned socklen_t;
#if _POSIX_C_SOURCE + 0 >= 200809L || _XOPEN_SOURCE + 0 >= 700
#define _POSIX_VERSION 200809L
#elif _POSIX_C_SOURCE + 0 >= 200112L || _XOPEN_SOURCE + 0 >= 600
#define _POSIX_VERSION 200112L
#elif _POSIX_C_SOURCE + 0 >= 199506L
#define _POSIX_VERSION 199506L
#elif _POSIX_C_SOURCE + 0 >= 199309L
#define _POSIX_VERSION 199309L
#else
#define _POSIX_VERSION 199009L
#endif
#define _POSIX2_VERSION (_POSIX_VERSION < 199506L ? 199209L : _POSIX_VERSION)
#if defined __GETOPT_KEEPS_ORDER && !defined _GETOPT_H
int getopt(int, char *const *, const char *) __asm__("__posix_getopt");
#endif
#define _LFS64_LARGEFILE 1
#define _POSIX_TIMERS 200809L
#define _POSIX_MONOTONIC_CLOCK 0
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define _SC_ARG_MAX 0
#define _SC_CHILD_MAX 1
#define _SC_CLK_TCK 2
#define _SC_NGROUPS_MAX 3
#define _SC_OPEN_MAX 4
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
#define _SC_LINE_MAX 43
#define _SC_GETGR_R_SIZE_MAX 69
#define _SC_GETPW_R_SIZE_MAX 70
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84
#define _SC_PHYS_PAGES 85
#define _SC_AVPHYS_PAGES 86
#define _PC_NAME_MAX 3
#define _PC_PATH_MAX 4
#define _PC_PIPE_BUF 5
#ifdef __USE_FILE_OFFSET64
#define lseek lseek64
#define pread pread64
#define pwrite pwrite64
#define truncate truncate64
#define ftruncate ftruncate64
#endif
ssize_t read(int, void *, size_t), write(int, const void *, size_t);
ssize_t pread(int, void *, size_t, off_t), pwrite(int, const void *, size_t, off_t);
off_t lseek(int, off_t, int);
int close(int), dup(int), dup2(int, int), pipe(int[2]), isatty(int), fsync(int), fdatasync(int);
int truncate(const char *, off_t), ftruncate(int, off_t);
int access(const char *, int), faccessat(int, const char *, int, int);
int chdir(const char *), fchdir(int), rmdir(const char *), unlink(const char *), unlinkat(int, const char *, int);
int link(const char *, const char *), linkat(int, const char *, int, const char *, int);
int symlink(const char *, const char *), symlinkat(const char *, int, const char *);
ssize_t readlink(const char *, char *, size_t), readlinkat(int, const char *, char *, size_t);
int chown(const char *, uid_t, gid_t), lchown(const char *, uid_t, gid_t), fchown(int, uid_t, gid_t);
int fchownat(int, const char *, uid_t, gid_t, int);
char *getcwd(char *, size_t), *ttyname(int), *getlogin(void);
pid_t getpid(void), getppid(void), getpgrp(void), getpgid(pid_t), getsid(pid_t), setsid(void), fork(void), vfork(void);
uid_t getuid(void), geteuid(void);
gid_t getgid(void), getegid(void);
int setuid(uid_t), seteuid(uid_t), setgid(gid_t), setegid(gid_t), setpgid(pid_t, pid_t), getgroups(int, gid_t[]);
int execl(const char *, const char *, ...), execlp(const char *, const char *, ...);
int execle(const char *, const char *, ...), execve(const char *, char *const[], char *const[]);
int execv(const char *, char *const[]), execvp(const char *, char *const[]);
void _exit(int) __NORETURN;
unsigned sleep(unsigned), alarm(unsigned);
int usleep(useconds_t), pause(void), gethostname(char *, size_t), nice(int);
long sysconf(int), pathconf(const char *, int), fpathconf(int, int);
#ifdef __USE_MISC
#include <sys/select.h>
int getpagesize(void), getdtablesize(void), daemon(int, int), chroot(const char *), brk(void *);
void sync(void), *sbrk(intptr_t);
char *getpass(const char *);
long syscall(long, ...);
#endif
#ifdef __USE_GNU
#define SEEK_DATA 3
#define SEEK_HOLE 4
#define TEMP_FAILURE_RETRY(call) \
  (__extension__({ long __result; while ((__result = (call)) == -1 && errno == EINTR) {} __result; }))
extern char **environ;
off64_t lseek64(int, off64_t, int);
int pipe2(int[2], int), dup3(int, int, int), euidaccess(const char *, int);
char *get_current_dir_name(void);
void swab(const void *, void *, ssize_t);
#endif
#endif
