/* Changing a file's mode, owner and size. */
#include <lutra/paths.h>

enum { SET_USER = 04000, SET_GROUP = 02000, GROUP_RUNS = 010 };

static struct inode *of_descriptor(int fd) {
  struct description *d = __lutra_operate_on(fd);
  return d ? d->inode : NULL;
}

static int set_mode(struct inode *file, unsigned mode) {
  if (!file)
    return -1;
  if ((file->mode & TYPE) == LINK)
    return FAIL(ENOTSUP);
  file->mode = file->mode & TYPE | mode & 07777;
  return 0;
}

int chmod(const char *path, unsigned mode) { return set_mode(__lutra_find(WORKING_DIRECTORY, path, 1), mode); }
int lchmod(const char *path, unsigned mode) { return set_mode(__lutra_find(WORKING_DIRECTORY, path, 0), mode); }
int fchmod(int fd, unsigned mode) { return set_mode(of_descriptor(fd), mode); }

int fchmodat(int directory, const char *path, unsigned mode, int flags) {
  return set_mode(__lutra_find(directory, path, !(flags & NOT_FOLLOWING)), mode);
}

/* The user cannot give a file away. */
static int set_owner(struct inode *file, unsigned user, unsigned group) {
  if (!file)
    return -1;
  __lutra_premise(ENVIRONMENT_PREMISE);
  if ((user != -1u) & (user != USER) | (group != -1u) & (group != USER))
    return FAIL(EPERM);
  if (!file->parent)
    file->mode &= ~(SET_USER | SELECT((file->mode & GROUP_RUNS) != 0, (int)SET_GROUP, 0));
  return 0;
}

int chown(const char *path, unsigned user, unsigned group) { return set_owner(__lutra_find(WORKING_DIRECTORY, path, 1), user, group); }
int lchown(const char *path, unsigned user, unsigned group) { return set_owner(__lutra_find(WORKING_DIRECTORY, path, 0), user, group); }
int fchown(int fd, unsigned user, unsigned group) { return set_owner(of_descriptor(fd), user, group); }

int fchownat(int directory, const char *path, unsigned user, unsigned group, int flags) {
  return set_owner(__lutra_find(directory, path, !(flags & NOT_FOLLOWING)), user, group);
}

unsigned umask(unsigned mask) {
  __lutra_premise(ENVIRONMENT_PREMISE);
  unsigned old = __lutra_umask;
  __lutra_umask = mask & 0777;
  return old;
}

static int set_size(const char *path, long long size) {
  struct inode *file = __lutra_find(WORKING_DIRECTORY, path, 1);
  if (!file)
    return -1;
  if (size < 0 || (file->mode & TYPE) != REGULAR)
    return FAIL(size >= 0 && file->parent ? EISDIR : EINVAL);
  if (__lutra_require(file, MAY_WRITE))
    return -1;
  REQUIRE_FLUSHED(file);
  __lutra_resize(file, __lutra_pin(MIN((u64)size, (u64)NO_LIMIT)));
  return 0;
}

int truncate(const char *path, long size) { return set_size(path, size); }
int truncate64(const char *path, __INT64_TYPE__ size) { return set_size(path, size); }
