/* Real code with no input: zlib compresses 2^INPUT_SIZE times 25 KB of text, and restores it. Pass
   its source with this file. reach_error is unreachable. */
#include "inputs.h"
#include <string.h>
#include <zlib.h>
#ifndef INPUT_SIZE
#define INPUT_SIZE 3
#endif
#define TEXT_SIZE (25000 << INPUT_SIZE)

static unsigned char text[TEXT_SIZE], packed[TEXT_SIZE + 1000], restored[TEXT_SIZE];

/* Words of two to nine letters, from a vocabulary of a thousand. */
static void make_text(void) {
  unsigned random = 1;
  for (int at = 0; at < TEXT_SIZE;) {
    random = random * 1103515245 + 12345;
    unsigned word = (random >> 16) % 1000 * 2654435761u;
    for (int left = 2 + (word >> 29); left > 0 && at < TEXT_SIZE - 1; left--, word /= 11)
      text[at++] = 'a' + word % 26;
    text[at++] = ' ';
  }
}

int main(void) {
  uLongf packed_size = sizeof packed, size = sizeof restored;
  make_text();
  if (compress(packed, &packed_size, text, TEXT_SIZE) != Z_OK ||
      uncompress(restored, &size, packed, packed_size) != Z_OK || size != TEXT_SIZE || memcmp(text, restored, TEXT_SIZE) != 0)
    reach_error();
  return 0;
}
