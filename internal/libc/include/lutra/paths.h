/* Names in the in-memory file system. */
#ifndef _LUTRA_PATHS_H
#define _LUTRA_PATHS_H 1
#include <lutra/files.h>

enum { WORKING_DIRECTORY = -100 };         /* AT_FDCWD */
enum { NOT_FOLLOWING = 0x100 };            /* AT_SYMLINK_NOFOLLOW */
enum { MAY_RUN = 1, MAY_WRITE, MAY_READ = 4 };

/* Where a path leads: the last component, and the directory that holds it. */
struct place {
  struct inode *directory;
  struct inode *inode; /* null if there is none by that name */
  const char *name;
  size_t length;
  int slash;   /* the path ends in one */
  int special; /* 1 for ".", 2 for "..", 3 for the root */
};

extern struct inode *__lutra_root, *__lutra_cwd;
extern unsigned __lutra_umask;

void __lutra_mount(void);

/* What to do at the last component: go through a link or not, unless a slash
   follows, or else take the name as it is, to make or remove it. */
enum ending { KEEP_LINK, FOLLOW_LINK, NAME_ONLY };

int __lutra_locate(int directory, const char *path, enum ending, struct place *);
struct inode *__lutra_find(int directory, const char *path, int follow);
int __lutra_require(struct inode *, int access);
struct inode *__lutra_create(struct place *, unsigned mode);
void __lutra_attach(struct place *, struct inode *);
#endif
