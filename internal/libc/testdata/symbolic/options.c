// lutra: --sym-args 5,3
#include <getopt.h>
#include <stddef.h>

static const struct option options[] = {{"size", required_argument, NULL, 's'}, {"silent", no_argument, NULL, 'q'}, {NULL}};

int main(int argc, char **argv) {
  int index = -1, c = getopt_long(argc, argv, "s:", options, &index);
  if (c == 's' && index == 0 && optarg[0] == '7')
    return 1; // want reachable
  if (c == 's' && argv[1][0] != '-')
    return 2; // want reachable
  if (c == 'q' && argv[optind - 1][4] != 'l')
    return 3; // want unreachable
  if (c == 's' && !optarg || c == -1 && optarg)
    return 4; // want unreachable
  return 0;
}
