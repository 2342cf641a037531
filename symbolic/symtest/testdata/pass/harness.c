// lutra: --seeds harness.seed --targets-only
// A libFuzzer harness, whose input grows past 64 bytes to hold the seed.
#include <stddef.h>
#include <stdint.h>
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size > 70 && data[70] == '!')
    return data[size]; // want fault out-of-bounds
  if (size > 1000)
    return 1; // want unreachable
  return 0;
}
