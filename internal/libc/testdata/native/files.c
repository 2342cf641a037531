#include "show.h"
#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static void describe(const char *path) {
  struct stat s;
  if (lstat(path, &s))
    printf("%s: errno %d\n", path, errno);
  else
    printf("%s: mode %o, size %ld, links %d\n", path, s.st_mode, S_ISDIR(s.st_mode) ? 0 : (long)s.st_size, S_ISDIR(s.st_mode) ? 0 : (int)s.st_nlink);
}

int main(void) {
  char b[4096] = "";
  umask(027);
  int fd = open("f", O_RDWR | O_CREAT | O_EXCL, 0666), copy = dup(fd), ends[2];
  E(write(fd, "abcdef", 6)); E(lseek(copy, 0, SEEK_CUR)); E(pread(fd, b, 9, 4)); E(pwrite(fd, "Z", 1, 8)); E(lseek(fd, -3, SEEK_END));
  E(read(copy, b, 9)); N(b[1]); N(b[2]); E(lseek(fd, -1, SEEK_SET)); E(ftruncate(fd, 4)); E(fcntl(fd, F_GETFL) & O_ACCMODE);
  E(fcntl(fd, F_DUPFD, 20)); E(fcntl(20, F_SETFD, FD_CLOEXEC)); E(fcntl(20, F_GETFD)); E(close(20)); E(close(20)); E(dup2(fd, 21)); N(isatty(fd));
  char *map = mmap(NULL, 4, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0);
  S(map); E(munmap(map, 4));
  E(open("f", O_CREAT | O_EXCL, 0)); E(open("f/", O_RDONLY)); E(open("", O_RDONLY)); E(open("f", O_DIRECTORY)); E(open(".", O_WRONLY));
  E(pipe(ends)); E(write(ends[1], "xy", 2)); E(read(ends[0], b, 9)); E(lseek(ends[0], 0, SEEK_SET)); close(ends[1]); E(read(ends[0], b, 9));

  E(mkdir("d", 0777)); E(mkdir("d/", 0777)); E(mkdir("e/f", 0777)); E(mkdir("f/g", 0777)); E(mkdir("d//e/", 0700)); E(mkdir(".", 0)); E(mkdir("f/", 0777));
  E(mkfifo("p", 0666)); E(mkfifo("p", 0666)); E(mknod("r", S_IFREG | 0600, 0)); E(mknod("q", S_IFDIR, 0));
  E(symlink("d/../f", "l")); E(symlink("loop", "loop")); E(symlink("nothing", "dangling")); E(link("f", "d/h")); E(link("d", "d2"));
  E(readlink("l", b, sizeof b)); E(readlink("f", b, sizeof b)); E(open("loop", O_RDONLY)); E(open("l", O_NOFOLLOW)); E(access("dangling", F_OK));
  E(chmod("l", 0604)); E(truncate("l", 2)); E(truncate("d", 0)); E(access("f", R_OK | W_OK)); E(chown("f", -1, -1));
  static const char *const paths[] = {"f", "d", "d/e", "d/h", "p", "r", "l", "l/", "d/.", "dangling", "none"};
  EACH(i, paths) describe(paths[i]);

  size_t home = strlen(getcwd(b, sizeof b));
  int here = open(".", O_RDONLY);
  E(chdir("f")); E(chdir("d/e")); S(getcwd(b, sizeof b) + home); E(getcwd(b, 2) ? 0 : -1); S(realpath("../../r", b) + home);
  E(mkdirat(here, "m", 0700)); E(unlinkat(here, "m", AT_REMOVEDIR)); E(fchdir(here));
  E(rmdir("d")); E(rmdir("f")); E(rmdir("d/.")); E(unlink("d")); E(unlink("none")); E(unlink("f/")); E(rename("f/", "z")); E(rename("d", "d/e/x")); E(rename("f", "d")); E(rename("d", "f"));
  E(rename("r", "p")); E(rename("f", "d/h")); E(rename("d/e", "d")); E(rename("d/e", "e")); E(unlink("d/h"));
  EACH(i, paths) describe(paths[i]);

  DIR *listing = opendir(".");
  unsigned sum = 0;
  for (struct dirent *e; (e = readdir(listing));) sum += e->d_name[0] * strlen(e->d_name);
  N(sum); rewinddir(listing); N(readdir(listing) != NULL); E(closedir(listing)); E(opendir("f") ? 0 : -1);
  E(mkstemp(strcpy(b, "tXXXXXX")) >= 0); N(!strstr(b, "XXXXXX")); E(unlink(b)); E(mkstemp(strcpy(b, "tX"))); E(rmdir(mkdtemp(strcpy(b, "uXXXXXX"))));
}
