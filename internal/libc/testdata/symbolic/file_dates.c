// A file's dates may be anything, as a program like make needs.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
  struct stat source, object;
  fstat(creat("a.c", 0600), &source);
  fstat(creat("a.o", 0600), &object);
  if (source.st_mtime > object.st_mtime)
    return 1; // want reachable
  if (source.st_atime < 0 && source.st_ctim.tv_nsec == 5)
    return 2; // want reachable
  if (source.st_mtim.tv_nsec < 0 || source.st_mtim.tv_nsec > 999999999)
    return 3; // want unreachable
  if (realpath("a.c", NULL) && errno != EINVAL)
    return 4; // want unreachable
  if (lseek(open(".", O_RDONLY), 0, SEEK_END) > 4096)
    return 5; // want unknown unsupported
  return 0;
}
