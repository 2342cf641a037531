/* A use of an uninitialised value that only some garbage leads to. Only a stock input, the PNG, has this hash. */
#include <stdio.h>

int main(void) {
  unsigned long hash = 0;
  int mode;
  for (int i = 0; i < 8; i++)
    for (int c = getchar(), round = 0; round < 4; round++)
      hash = (hash ^ c ^ hash >> 29) * 0x9e3779b97f4a7c15;
  if (hash != 0xdbcd1ef30de055ab) return 0;
  if (mode != 5) return 1; // use of uninitialized value 'mode' [-Wanalyzer-use-of-uninitialized-value] => confirmed
  return hash >> mode ? 2 : 3; // use of uninitialized value 'mode' [-Wanalyzer-use-of-uninitialized-value] => confirmed
}
