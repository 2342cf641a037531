// lutra: --sym-file data:3 --sym-args 2 --detect leak
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argc, char **argv) {
  char line[8];
  FILE *f = fopen("data", "r");
  if (fgets(line, sizeof line, f) && line[0] == 'k' && line[1] == '\n' && getc(f) == '!')
    return 1; // want reachable
  if (ftell(f) > 3)
    return 2; // want unreachable
  if (argc < 2)
    return 0;
  struct stat status;
  if (mkdir(argv[1], 0700) == 0) {
    if (stat(argv[1], &status) || !S_ISDIR(status.st_mode))
      return 3; // want unreachable
    if (chdir("x") == 0)
      return 4; // want reachable
  } else if (errno == EACCES) {
    return 5; // want reachable
  }
  return 0;
}
