/* The working directory, and absolute names. */
#include <lutra/paths.h>

void *malloc(size_t);

static int enter(struct inode *directory) {
  if (!directory)
    return -1;
  if (!directory->parent)
    return FAIL(ENOTDIR);
  if (__lutra_require(directory, MAY_RUN))
    return -1;
  __lutra_cwd = directory;
  return 0;
}

int chdir(const char *path) { return enter(__lutra_find(WORKING_DIRECTORY, path, 1)); }

int fchdir(int fd) {
  struct description *d = __lutra_operate_on(fd);
  return enter(d ? d->inode : NULL);
}

/* Gives the length of the path of a file in a directory, and writes it unless to is null. */
static size_t write_path(struct inode *directory, struct inode *file, char *to) {
  if (file == __lutra_root)
    return 0;
  size_t n = write_path(directory->parent, directory, to);
  struct entry *e = directory->entries;
  while (e->inode != file)
    e = e->next;
  if (to) {
    to[n] = '/';
    __lutra_copy(to + n + 1, e->name, e->length + 1);
  }
  return n + 1 + e->length;
}

/* With no buffer it allocates one, of the size that fits if size is zero. A real
   name may fill all of a buffer, so that must be as large as the caller says. */
static char *absolute(struct inode *directory, struct inode *file, char *to, size_t size) {
  __lutra_premise(FILES_PREMISE);
  if (to)
    REQUIRE_BYTES(to, size);
  if (!file->links) {
    __lutra_errno = ENOENT;
    return NULL;
  }
  size_t needed = write_path(directory, file, NULL) + 1 + (file == __lutra_root);
  if ((to || size) && size < needed) {
    __lutra_errno = size ? ERANGE : EINVAL;
    return NULL;
  }
  if (!to && !(to = malloc(size ? size : needed)))
    return NULL;
  __lutra_copy(to, "/", 2);
  write_path(directory, file, to);
  return to;
}

static char *name_working_directory(char *to, size_t size) {
  __lutra_mount();
  return CALL_FAILS() ? NULL : absolute(__lutra_cwd->parent, __lutra_cwd, to, size);
}

static char *resolve(const char *path, char *to) {
  struct place at;
  if (!path || __lutra_locate(WORKING_DIRECTORY, path, FOLLOW_LINK, &at) || !at.inode && FAIL(ENOENT)) {
    __lutra_errno = path ? __lutra_errno : EINVAL;
    return NULL;
  }
  if (!at.special)
    __lutra_errno = EINVAL; /* from the readlink that glibc tries on each name */
  if (!at.inode->parent && at.inode->links > 1)
    __lutra_refuse("the absolute name of a file that has several");
  return absolute(at.inode->parent ? at.inode->parent : at.directory, at.inode, to, to ? 4096 : 0);
}

char *getcwd(char *to, size_t size) { return name_working_directory(to, size); }
char *get_current_dir_name(void) { return name_working_directory(NULL, 0); }
char *realpath(const char *path, char *to) { return resolve(path, to); }
char *canonicalize_file_name(const char *path) { return resolve(path, NULL); }
