/* The in-memory file system, and the descriptors that are open on it. */
#ifndef _LUTRA_FILES_H
#define _LUTRA_FILES_H 1
#include <lutra/errors.h>
#include <lutra/model.h>

enum { MOST_DESCRIPTORS = 64, USER = 1000 };

/* The type in a mode. */
enum { TYPE = 0170000, FIFO = 010000, DEVICE = 020000, DIRECTORY = 040000, BLOCK_DEVICE = 060000,
       REGULAR = 0100000, LINK = 0120000, SOCKET = 0140000 };

/* The flags of open, by shorter names. */
enum { READ_ONLY, WRITE_ONLY, READ_WRITE, ACCESS, CREATE = 0100, EXCLUSIVE = 0200, TRUNCATE = 01000,
       APPEND = 02000, NO_BLOCK = 04000, ONLY_DIRECTORY = 0200000, NO_FOLLOW = 0400000, CLOSE_ON_EXEC = 02000000 };

/* Where an inode's bytes come from and go to. The two outputs are numbered as
   __lutra_output wants them. */
enum medium { STORED, STANDARD_OUTPUT, STANDARD_ERROR, STANDARD_INPUT, NULL_DEVICE, ZERO_DEVICE, RANDOM_DEVICE, PIPE };

/* No inode is freed, and all stay reachable from __lutra_inodes. */
struct inode {
  enum medium medium;
  unsigned mode;
  int number, links;
  int given;  /* it was there before the program started */
  int unread; /* 1 + the index of the file whose contents are yet to be fetched */
  byte *data;
  size_t size, capacity;
  size_t taken;         /* how much of a pipe or the standard input has been read */
  int readers, writers; /* the open ends of a pipe */
  void *unflushed;      /* a stream whose writes a real library might still hold */
  int was_buffered;     /* some description of it has been read ahead */
  struct inode *parent; /* of a directory */
  struct entry *entries;
  struct inode *older;
  struct peer *peer; /* of a socket, or of a pipe that another process has */
};

struct entry {
  struct entry *next;
  struct inode *inode;
  size_t length;
  char name[];
};

/* What open makes and dup shares. It is free while it has no users. */
struct description {
  struct inode *inode;
  int flags, users;
  int read_ahead; /* a real stream would have taken more than it has handed out */
  long long offset;
};

extern struct description *__lutra_descriptors[MOST_DESCRIPTORS];
extern byte __lutra_close_on_exec[MOST_DESCRIPTORS];

/* Those that fail set errno, and give null or -1. */
struct description *__lutra_description(int fd);
/* The same, for a call that may fail and whose result depends on the kind of file. */
struct description *__lutra_operate_on(int fd);
struct inode *__lutra_new_inode(unsigned mode);
int __lutra_read_byte(struct description *);
ssize_t __lutra_read(struct description *, void *, size_t);
ssize_t __lutra_write(struct description *, const void *, size_t);
long long __lutra_seek(struct description *, long long, int whence);
void __lutra_resize(struct inode *, size_t);
int __lutra_open_inode(struct inode *, int flags);
int __lutra_open(int directory, const char *path, int flags, unsigned mode);
int __lutra_close(int fd), __lutra_dup2(int from, int to);
/* Says that an open descriptor cannot leak by itself, as when a stream has taken it over. */
void __lutra_forget_opener(int fd);

/* See <lutra/system.h>. A program that can make no peer does not pay for them. */
#define HAS_PEER(inode)                                                                                         \
  ((__lutra_links("socket") || __lutra_links("fork") || __lutra_links("daemon") || __lutra_links("popen") ||    \
    __lutra_links("epoll_create") || __lutra_links("epoll_create1")) && (inode)->peer)

/* The standard descriptors are pipes that go one way, and real ones need not be. */
#define NOTE_IF_STANDARD(inode) \
  (IN_RANGE((inode)->medium, STANDARD_OUTPUT, STANDARD_INPUT) ? __lutra_premise(DESCRIPTORS_PREMISE) : (void)0)

/* Shows the program a new descriptor, whose number depends on those that it inherited. */
#define NUMBERED(fd) (__lutra_premise(DESCRIPTORS_PREMISE), fd)

/* Streams here have no buffers. This marks where a real one's buffer could show. */
#define NOTE_BUFFERING() __lutra_premise(CHOICES_PREMISE)

/* Streams here write at once. Rather than show a program bytes that it might
   not see in a real run, give up when it looks before flushing. */
#define REQUIRE_FLUSHED(inode) \
  ((inode)->unflushed ? __lutra_refuse("using a file that a stream has written and not flushed") : (void)0)
#endif
