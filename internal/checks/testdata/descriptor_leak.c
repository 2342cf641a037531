#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int __VERIFIER_nondet_int(void);
static FILE *journal;
static int kept, retries = 3;
static struct { short fd; } narrow;
static struct connection { long id; int fd; } *connection;

static int open_null(void) {
  return open("/dev/null", O_RDONLY); // want no fault
}

int main(void) {
  int fd, ends[2];
  FILE *f;
  switch (__VERIFIER_nondet_int()) {
  case 0:
    f = fopen("/dev/null", "r"); // want fault descriptor-leak
    f = fopen("/dev/null", "r"); // want no fault
    return fclose(f);
  case 1:
    f = fopen("/dev/null", "r");       // want fault descriptor-leak
    journal = fopen("/dev/null", "w"); // want no fault
    return 0;
  case 2:
    fd = open("/dev/null", O_RDONLY); // want fault descriptor-leak
    return retries++;
  case 3:
    kept = open_null();
    return 0;
  case 4:
    fd = open_null();
    exit(0);
  case 5:
    connection = malloc(sizeof *connection);
    connection->fd = open_null();
    narrow.fd = open_null();
    return 0;
  case 6:
    pipe(ends); // want fault descriptor-leak
    return close(ends[0]);
  case 7:
    fd = open_null();
    journal = fdopen(fd, "r");
    fd = open_null();
    dup2(fd, 0);
    dup2(fd, 9);
    return close(fd);
  case 8:
    opendir("."); // want fault descriptor-leak
    return closedir(opendir("/"));
  case 9:
    fd = open_null();
    dup(fd); // want fault descriptor-leak
    return close(fd);
  case 10:
    fmemopen("ab", 2, "r"); // want fault descriptor-leak
    return 0;
  case 12:
    f = fopen("/dev/null", "r"); // want no fault
    return !freopen("/dev/null/none", "r", f);
  case 11:
    stdin = fopen("/dev/null", "r"); // want no fault
    freopen("/dev/null", "w", stdout);
  }
  return 0;
}
