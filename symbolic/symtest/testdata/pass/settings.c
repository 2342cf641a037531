// lutra: lib/halve.c -DSIZE=4 --data-model ILP32
// lutra: --sym-args 1 -- first
int halve(int n, int by);

int main(int argc, char **argv) {
  if (sizeof(long) != SIZE || argv[1][0] != 'f')
    return 1; // want unreachable
  return argc == 3 ? halve(8, argv[2][0]) : 0;
}
