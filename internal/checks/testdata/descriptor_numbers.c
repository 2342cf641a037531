// Another integer of the same value does not hold a descriptor, and a copy does.
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int __VERIFIER_nondet_int(void);
static struct connection { int fd, retries; } *connection, saved;
static int sizes[] = {1, 2, 3, 4, 5}, copied[2], *grown;

static int ascending(const void *a, const void *b) { return *(int *)a - *(int *)b; }

int main(void) {
  int ends[2];
  switch (__VERIFIER_nondet_int()) {
  case 0:
    connection = malloc(sizeof *connection);
    connection->retries = 3;
    connection->fd = open("/dev/null", O_RDONLY); // want fault descriptor-leak
    connection->fd = -1;
    return 0;
  case 1:
    pipe(ends); // want fault descriptor-leak
    sizes[ends[0] > 0]++;
    return close(ends[0]);
  case 2:
    pipe(ends); // want no fault
    memcpy(copied, ends, sizeof ends);
    qsort(copied, 2, sizeof *copied, ascending);
    return 0;
  case 3: {
    struct connection own = {open("/dev/null", O_RDONLY)}; // want no fault
    saved = own;
    return 0;
  }
  case 4: {
    int *first = malloc(sizeof *first);
    *first = open("/dev/null", O_RDONLY); // want no fault
    grown = realloc(first, 2 * sizeof *first);
  }
  }
  return 0;
}
