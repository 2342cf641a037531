/* Asking about files. */
#include <lutra/paths.h>
#include <lutra/stat.h>

struct stat { __STAT_MEMBERS };
struct stat64 { __STAT64_MEMBERS };

enum { EMPTY_PATH = 0x1000, SOME_DATE = 1700000000, LAST_NANOSECOND = 999999999 };

static int count_links(struct inode *file) {
  if (!file->parent || !file->links)
    return file->links;
  int n = 2;
  for (struct entry *e = file->entries; e; e = e->next)
    n += e->inode->parent != NULL;
  return n;
}

static struct inode *of_descriptor(int fd) {
  struct description *d = __lutra_operate_on(fd);
  return d ? d->inode : NULL;
}

static struct inode *of_path(int directory, const char *path, int flags) {
  if (flags & EMPTY_PATH && !*path)
    return directory == WORKING_DIRECTORY ? __lutra_find(directory, ".", 1) : of_descriptor(directory);
  return __lutra_find(directory, path, !(flags & NOT_FOLLOWING));
}

/* A file has any dates, and another process may touch it at any time. */
#define SET_ANY_DATE(date)                                                      \
  do {                                                                          \
    unsigned low = __lutra_arbitrary(), nanoseconds = __lutra_arbitrary();      \
    u64 high = sizeof (date).tv_sec > sizeof low ? __lutra_arbitrary() : 0;     \
    (date).tv_sec = (high << 32 | low) ^ SOME_DATE;                             \
    (date).tv_nsec = MIN(nanoseconds, LAST_NANOSECOND + 0u);                    \
  } while (0)

/* Numbers and the owner are made up, so each answer rests on a premise. */
#define FUNCTIONS(n)                                                                                              \
  static int describe##n(struct inode *file, struct stat##n *to) {                                                \
    if (!file)                                                                                                    \
      return -1;                                                                                                  \
    REQUIRE_FLUSHED(file);                                                                                        \
    __lutra_premise(ENVIRONMENT_PREMISE);                                                                         \
    size_t size = file->parent ? 4096 : file->medium == STORED ? file->size : 0;                                  \
    *to = (struct stat##n){.st_dev = 1, .st_ino = file->number, .st_nlink = count_links(file),                    \
                           .st_mode = file->mode, .st_uid = USER, .st_gid = USER, .st_size = size,                \
                           .st_blksize = 4096, .st_blocks = (size + 4095) / 4096 * 8};                            \
    SET_ANY_DATE(to->st_atim);                                                                                    \
    SET_ANY_DATE(to->st_mtim);                                                                                    \
    SET_ANY_DATE(to->st_ctim);                                                                                    \
    return 0;                                                                                                     \
  }                                                                                                               \
  int fstat##n(int fd, struct stat##n *to) { return describe##n(of_descriptor(fd), to); }                         \
  int stat##n(const char *path, struct stat##n *to) { return describe##n(of_path(WORKING_DIRECTORY, path, 0), to); } \
  int lstat##n(const char *path, struct stat##n *to) {                                                            \
    return describe##n(of_path(WORKING_DIRECTORY, path, NOT_FOLLOWING), to);                                      \
  }                                                                                                               \
  int fstatat##n(int directory, const char *path, struct stat##n *to, int flags) {                                \
    return describe##n(of_path(directory, path, flags), to);                                                      \
  }

FUNCTIONS()
FUNCTIONS(64)

static int check_access(int directory, const char *path, int wanted, int flags) {
  if (wanted & ~7)
    return FAIL(EINVAL);
  struct inode *file = of_path(directory, path, flags);
  return file ? __lutra_require(file, wanted) : -1;
}

int access(const char *path, int wanted) { return check_access(WORKING_DIRECTORY, path, wanted, 0); }
int euidaccess(const char *path, int wanted) { return check_access(WORKING_DIRECTORY, path, wanted, 0); }
int faccessat(int directory, const char *path, int wanted, int flags) { return check_access(directory, path, wanted, flags); }

static ssize_t read_link(int directory, const char *path, char *to, size_t size) {
  struct inode *link = __lutra_find(directory, path, 0);
  if (!link)
    return -1;
  if ((link->mode & TYPE) != LINK || size == 0)
    return FAIL(EINVAL);
  size = MIN(size, link->size);
  __lutra_copy(to, link->data, size);
  return size;
}

ssize_t readlink(const char *path, char *to, size_t size) { return read_link(WORKING_DIRECTORY, path, to, size); }
ssize_t readlinkat(int directory, const char *path, char *to, size_t size) { return read_link(directory, path, to, size); }
