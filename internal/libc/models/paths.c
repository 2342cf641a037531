/* The tree of names: what is in it at the start, and walking a path. */
#include <lutra/paths.h>
#include <lutra/string.h>

const char *__lutra_file_name(int);
size_t __lutra_file_size(int);
void __lutra_file_read(int, void *);

struct inode *__lutra_root, *__lutra_cwd;
unsigned __lutra_umask = 022;

void __lutra_attach(struct place *at, struct inode *file) {
  struct entry *entry = __lutra_alloc(sizeof *entry + at->length + 1);
  entry->next = at->directory->entries;
  entry->inode = file;
  entry->length = at->length;
  __lutra_copy(entry->name, at->name, at->length);
  entry->name[at->length] = 0;
  at->directory->entries = entry;
  file->links++;
  if ((file->mode & TYPE) == DIRECTORY)
    file->parent = at->directory;
}

/* Moves at to the next component of the path, and gives what follows it. */
static const char *step(struct place *at, const char *path) {
  size_t n = 0;
  while ((path[n] != 0) & (path[n] != '/'))
    n++;
  at->name = path;
  at->length = n;
  at->special = n == 1 ? path[0] == '.' : n == 2 ? 2 * ((path[0] == '.') & (path[1] == '.')) : 0;
  at->inode = NULL;
  if (at->special) {
    at->special = n;
    at->inode = n == 1 ? at->directory : at->directory->parent;
  } else {
    at->special = 0;
    for (struct entry *e = at->directory->entries; e && !at->inode; e = e->next)
      if (e->length == n && __lutra_memcmp(e->name, path, n) == 0)
        at->inode = e->inode;
  }
  for (at->slash = 0; path[n] == '/'; n++)
    at->slash = 1;
  return path + n;
}

/* Makes something that was there from the start, and any directories above it. */
static struct inode *provide(const char *path, unsigned mode, enum medium medium) {
  struct place at = {.inode = *path == '/' ? __lutra_root : __lutra_cwd};
  while (*path == '/')
    path++;
  while (*path) {
    at.directory = at.inode;
    if (!at.directory->parent)
      __lutra_refuse("a declared file whose path goes through another");
    path = step(&at, path);
    if (!at.inode) {
      at.inode = __lutra_new_inode(*path ? DIRECTORY | 0755 : mode);
      at.inode->given = 1;
      at.inode->medium = *path ? STORED : medium;
      __lutra_attach(&at, at.inode);
    }
  }
  return at.inode;
}

void __lutra_mount(void) {
  if (__lutra_root)
    return;
  __lutra_root = __lutra_new_inode(DIRECTORY | 0555);
  __lutra_root->parent = __lutra_root;
  __lutra_root->given = __lutra_root->links = 1;
  provide("/dev", DIRECTORY | 0555, STORED);
  provide("/dev/null", DEVICE | 0666, NULL_DEVICE);
  provide("/dev/zero", DEVICE | 0666, ZERO_DEVICE);
  provide("/dev/random", DEVICE | 0666, RANDOM_DEVICE);
  provide("/dev/urandom", DEVICE | 0666, RANDOM_DEVICE);
  provide("/dev/stdin", FIFO | 0600, STANDARD_INPUT);
  provide("/dev/stdout", FIFO | 0600, STANDARD_OUTPUT);
  provide("/dev/stderr", FIFO | 0600, STANDARD_ERROR);
  provide("/tmp", DIRECTORY | 01777, STORED);
  __lutra_cwd = provide("/work", DIRECTORY | 0755, STORED);
  const char *name;
  for (int i = 0; (name = __lutra_file_name(i)); i++)
    provide(name, REGULAR | 0644, STORED)->unread = i + 1;
}

/* The user owns everything, and is not root. */
int __lutra_require(struct inode *file, int access) {
  return (file->mode >> 6 & access) == access ? 0 : FAIL(EACCES);
}

static int walk(struct inode *start, const char *path, enum ending ending, struct place *at, int *links_left) {
  if (!*path)
    return FAIL(ENOENT);
  if (*path == '/') {
    *at = (struct place){__lutra_root, __lutra_root, path, 0, 1, 3};
    while (*path == '/')
      path++;
  } else {
    at->inode = start;
  }
  while (*path) {
    if (!at->inode)
      return FAIL(ENOENT);
    if (!at->inode->parent)
      return FAIL(ENOTDIR);
    if (__lutra_require(at->directory = at->inode, MAY_RUN))
      return -1;
    path = step(at, path);
    /* Only what the program made itself, and the devices, are beyond doubt. */
    if (at->inode ? at->inode->given && (at->inode->mode & TYPE) == REGULAR : at->directory->given)
      __lutra_premise(FILES_PREMISE);
    if (at->length > 255)
      return FAIL(ENAMETOOLONG);
    if (ending == NAME_ONLY && !*path)
      return 0;
    if (at->inode && (at->inode->mode & TYPE) == LINK && (ending == FOLLOW_LINK || at->slash)) {
      int slash = at->slash;
      if (--*links_left < 0)
        return FAIL(ELOOP);
      if (walk(at->directory, (char *)at->inode->data, FOLLOW_LINK, at, links_left))
        return -1;
      at->slash |= slash;
    }
  }
  return at->slash && at->inode && !at->inode->parent ? FAIL(ENOTDIR) : 0;
}

int __lutra_locate(int directory, const char *path, enum ending ending, struct place *at) {
  __lutra_mount();
  struct inode *start = __lutra_cwd;
  if (directory != WORKING_DIRECTORY && *path != '/') {
    struct description *d = __lutra_description(directory);
    if (!d)
      return -1;
    start = d->inode;
    NOTE_IF_STANDARD(start);
  }
  if (CALL_FAILS())
    return -1;
  int links_left = 40;
  if (walk(start, path, ending, at, &links_left))
    return -1;
  struct inode *file = at->inode;
  if (file && file->given && file->medium == STORED)
    __lutra_premise(FILES_PREMISE);
  if (file && file->unread) {
    file->capacity = file->size = __lutra_file_size(file->unread - 1);
    file->data = __lutra_alloc(file->size);
    __lutra_file_read(file->unread - 1, file->data);
    file->unread = 0;
  }
  return 0;
}

struct inode *__lutra_find(int directory, const char *path, int follow) {
  struct place at;
  if (__lutra_locate(directory, path, follow ? FOLLOW_LINK : KEEP_LINK, &at))
    return NULL;
  if (!at.inode)
    __lutra_errno = ENOENT;
  return at.inode;
}

struct inode *__lutra_create(struct place *at, unsigned mode) {
  if (at->inode)
    __lutra_errno = EEXIST;
  else if (!at->directory->links || at->slash && (mode & TYPE) != DIRECTORY)
    __lutra_errno = ENOENT;
  else if (__lutra_require(at->directory, MAY_WRITE) == 0) {
    struct inode *file = __lutra_new_inode(mode);
    __lutra_attach(at, file);
    return file;
  }
  return NULL;
}
