/* Calls on files whose effects no other model sees: dates, which are any, and locks, which
   no other process holds. */
#include <lutra/paths.h>

static int touch(struct inode *file, const void *dates, size_t longs) {
  __lutra_premise(SYSTEM_PREMISE);
  REQUIRE_BYTES(dates, dates ? longs * sizeof(long) : 0);
  return file ? 0 : -1;
}

static struct inode *inode_at(int fd) {
  struct description *d = __lutra_operate_on(fd);
  return d ? d->inode : NULL;
}

int utime(const char *path, const void *dates) { return touch(__lutra_find(WORKING_DIRECTORY, path, 1), dates, 2); }
int utimes(const char *path, const void *dates) { return touch(__lutra_find(WORKING_DIRECTORY, path, 1), dates, 4); }
int lutimes(const char *path, const void *dates) { return touch(__lutra_find(WORKING_DIRECTORY, path, 0), dates, 4); }
int futimes(int fd, const void *dates) { return touch(inode_at(fd), dates, 4); }
int futimens(int fd, const void *dates) { return touch(inode_at(fd), dates, 4); }

int utimensat(int directory, const char *path, const void *dates, int flags) {
  return touch(__lutra_find(directory, path, !(flags & NOT_FOLLOWING)), dates, 4);
}

int flock(int fd, int operation) { return touch(inode_at(fd), NULL, 0); }
int lockf(int fd, int command, long size) { return touch(inode_at(fd), NULL, 0); }
int lockf64(int fd, int command, __INT64_TYPE__ size) { return touch(inode_at(fd), NULL, 0); }

static long limit_of(struct inode *file, int name) {
  enum { NAME_LIMIT = 3, PATH_LIMIT, PIPE_LIMIT };
  if (touch(file, NULL, 0))
    return -1;
  if (!IN_RANGE(name, NAME_LIMIT, PIPE_LIMIT))
    __lutra_refuse("this name in pathconf");
  return name == NAME_LIMIT ? 255 : 4096;
}

long pathconf(const char *path, int name) { return limit_of(__lutra_find(WORKING_DIRECTORY, path, 1), name); }
long fpathconf(int fd, int name) { return limit_of(inode_at(fd), name); }
