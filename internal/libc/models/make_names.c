/* Making directories, special files and links. */
#include <lutra/paths.h>

static struct inode *make(int directory, const char *path, unsigned mode) {
  struct place at;
  return __lutra_locate(directory, path, NAME_ONLY, &at) ? NULL : __lutra_create(&at, mode);
}

static int make_directory(int directory, const char *path, unsigned mode) {
  return make(directory, path, DIRECTORY | mode & 01777 & ~__lutra_umask) ? 0 : -1;
}

static int make_node(int directory, const char *path, unsigned mode) {
  unsigned type = __lutra_split(mode & TYPE);
  if (type == DEVICE || type == BLOCK_DEVICE) {
    struct place at;
    __lutra_premise(ENVIRONMENT_PREMISE); /* root could */
    return __lutra_locate(directory, path, NAME_ONLY, &at) ? -1 : FAIL(at.inode ? EEXIST : EPERM);
  }
  if (type && type != REGULAR && type != FIFO && type != SOCKET)
    return FAIL(type == DIRECTORY ? EPERM : EINVAL);
  return make(directory, path, (type ? type : REGULAR) | mode & 07777 & ~__lutra_umask) ? 0 : -1;
}

static int make_symbolic_link(const char *target, int directory, const char *path) {
  size_t n = __lutra_strlen(target);
  if (n == 0)
    return FAIL(ENOENT);
  struct inode *link = make(directory, path, LINK | 0777);
  if (!link)
    return -1;
  __lutra_resize(link, n); /* which leaves a zero after the text */
  __lutra_copy(link->data, target, n);
  return 0;
}

static int make_link(int old_directory, const char *old, int directory, const char *path, int follow) {
  struct inode *file = __lutra_find(old_directory, old, follow);
  struct place at;
  if (!file || __lutra_locate(directory, path, NAME_ONLY, &at))
    return -1;
  if (at.inode || at.slash || !at.directory->links)
    return FAIL(at.inode ? EEXIST : ENOENT);
  if (__lutra_require(at.directory, MAY_WRITE))
    return -1;
  if (file->parent)
    return FAIL(EPERM);
  __lutra_attach(&at, file);
  return 0;
}

int mkdir(const char *path, unsigned mode) { return make_directory(WORKING_DIRECTORY, path, mode); }
int mkdirat(int directory, const char *path, unsigned mode) { return make_directory(directory, path, mode); }
int mkfifo(const char *path, unsigned mode) { return make_node(WORKING_DIRECTORY, path, FIFO | mode); }
int mkfifoat(int directory, const char *path, unsigned mode) { return make_node(directory, path, FIFO | mode); }
int mknod(const char *path, unsigned mode, __UINT64_TYPE__ device) { return make_node(WORKING_DIRECTORY, path, mode); }
int mknodat(int directory, const char *path, unsigned mode, __UINT64_TYPE__ device) { return make_node(directory, path, mode); }
int symlink(const char *target, const char *path) { return make_symbolic_link(target, WORKING_DIRECTORY, path); }
int symlinkat(const char *target, int directory, const char *path) { return make_symbolic_link(target, directory, path); }
int link(const char *old, const char *path) { return make_link(WORKING_DIRECTORY, old, WORKING_DIRECTORY, path, 0); }

int linkat(int old_directory, const char *old, int directory, const char *path, int flags) {
  return make_link(old_directory, old, directory, path, flags & 0x400 /* AT_SYMLINK_FOLLOW */);
}
