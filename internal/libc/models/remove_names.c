/* Removing and moving names. */
#include <lutra/paths.h>
#include <lutra/string.h>

static void detach(struct place *at) {
  struct entry **link = &at->directory->entries;
  while ((*link)->inode != at->inode || (*link)->length != at->length || __lutra_memcmp((*link)->name, at->name, at->length))
    link = &(*link)->next;
  struct entry *entry = *link;
  *link = entry->next;
  at->inode->links--;
  __lutra_free(entry);
}

enum kind { FILE_ONLY = 1, DIRECTORY_ONLY, EITHER };

static int remove_name(int directory, const char *path, enum kind kind) {
  struct place at;
  if (__lutra_locate(directory, path, NAME_ONLY, &at))
    return -1;
  if (!at.inode)
    return FAIL(ENOENT);
  if (at.special)
    return FAIL(kind == FILE_ONLY ? EISDIR : at.special == 1 ? EINVAL : at.special == 2 ? ENOTEMPTY : EBUSY);
  if (at.slash && !at.inode->parent)
    return FAIL(ENOTDIR);
  if (__lutra_require(at.directory, MAY_WRITE))
    return -1;
  if (!(kind & (at.inode->parent ? DIRECTORY_ONLY : FILE_ONLY)))
    return FAIL(at.inode->parent ? EISDIR : ENOTDIR);
  if (at.inode->entries)
    return FAIL(ENOTEMPTY);
  if (kind == EITHER && at.inode->parent)
    __lutra_errno = EISDIR; /* from the unlink that glibc tries first */
  detach(&at);
  return 0;
}

int unlink(const char *path) { return remove_name(WORKING_DIRECTORY, path, FILE_ONLY); }
int rmdir(const char *path) { return remove_name(WORKING_DIRECTORY, path, DIRECTORY_ONLY); }
int remove(const char *path) { return remove_name(WORKING_DIRECTORY, path, EITHER); }

int unlinkat(int directory, const char *path, int flags) {
  return remove_name(directory, path, flags & 0x200 /* AT_REMOVEDIR */ ? DIRECTORY_ONLY : FILE_ONLY);
}

static int is_within(struct inode *directory, struct inode *ancestor) {
  while (directory != ancestor && directory != __lutra_root)
    directory = directory->parent;
  return directory == ancestor;
}

static int move(int old_directory, const char *old, int new_directory, const char *new) {
  struct place from, to;
  if (__lutra_locate(old_directory, old, NAME_ONLY, &from) || __lutra_locate(new_directory, new, NAME_ONLY, &to))
    return -1;
  if (from.special || to.special)
    return FAIL(EBUSY);
  if (!from.inode || !to.directory->links)
    return FAIL(ENOENT);
  int is_directory = from.inode->parent != NULL;
  if ((from.slash || to.slash) && !is_directory)
    return FAIL(ENOTDIR);
  if (is_within(to.directory, from.inode))
    return FAIL(EINVAL);
  if (to.inode && is_within(from.directory, to.inode))
    return FAIL(ENOTEMPTY);
  if (from.inode == to.inode)
    return 0;
  if (__lutra_require(from.directory, MAY_WRITE) || __lutra_require(to.directory, MAY_WRITE))
    return -1;
  if (to.inode) {
    if (is_directory != (to.inode->parent != NULL))
      return FAIL(is_directory ? ENOTDIR : EISDIR);
    if (to.inode->entries)
      return FAIL(ENOTEMPTY);
    detach(&to);
  }
  detach(&from);
  __lutra_attach(&to, from.inode);
  return 0;
}

int rename(const char *old, const char *new) { return move(WORKING_DIRECTORY, old, WORKING_DIRECTORY, new); }

int renameat(int old_directory, const char *old, int new_directory, const char *new) {
  return move(old_directory, old, new_directory, new);
}
