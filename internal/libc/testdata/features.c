/* Shows what the feature test macros decide. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define TEXT(x) #x
#define SHOW(macro) puts(#macro " " TEXT(macro))

static void handle(int number) {}

int main(void) {
  char *words[] = {"program", "operand", "-a", NULL};
  signal(SIGINT, handle);
  raise(SIGINT);
  printf("the handler stays: %d\n", signal(SIGINT, SIG_DFL) == handle);
  printf("getopt gives %d\n", getopt(3, words, "a"));
  printf("versions %ld %ld\n", _POSIX_VERSION, _POSIX2_VERSION);
  SHOW(_DEFAULT_SOURCE), SHOW(_POSIX_SOURCE), SHOW(_POSIX_C_SOURCE), SHOW(_XOPEN_SOURCE), SHOW(_LARGEFILE64_SOURCE);
  return 0;
}
