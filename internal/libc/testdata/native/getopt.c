#include "show.h"
#include <getopt.h>

static int flag;
static const struct option options[] = {
    {"all", no_argument, 0, 'a'}, {"block", required_argument, 0, 'b'}, {"color", optional_argument, 0, 'c'},
    {"colour", optional_argument, 0, 'c'}, {"verbose", no_argument, &flag, 7}, {"version", no_argument, 0, 'v'},
    {"al", required_argument, 0, 300}, {0}};

static char *const words[] = {"x", "-", "--", "-a", "-ab", "-bv", "-c", "-acv", "-z", "-:", "-\xe9", "--all", "--al", "--a", "--all=1", "--bl", "--block=",
    "--col", "--color=v", "--ver", "--verb", "--none", "--=", "-ver", "-al", "-Wall", "-W", "all", ""};

int main(void) {
  static const char *const letters[] = {"ab:c::", "+ab:c::", "-ab:c::", ":ab:c::W;", "ab:c::vW;"};
  for (int round = 0; round < 500; round++) {
    char *argv[7] = {"prog"};
    int argc = 1 + rand() % 6, c;
    for (int i = 1; i < argc; i++) printf("%s ", argv[i] = words[rand() % COUNT(words)]);
    const char *known = letters[rand() % COUNT(letters)];
    optind = flag = 0;
    opterr = round % 7;
    do {
      int index = -1;
      c = round % 3 == 0 ? getopt(argc, argv, known) : (round % 3 == 1 ? getopt_long : getopt_long_only)(argc, argv, known, options, &index);
      printf("[%d %d %s %d %d %d]", c, optind, optarg ? optarg : "-", optopt, index, flag);
    } while (c != -1);
    for (int i = 1; i < argc; i++) printf(" %s", argv[i]);
    puts("");
  }
}
