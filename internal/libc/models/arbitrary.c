/* Values that come from the world outside the declared input. */
#include <lutra/model.h>

/* The engine takes a variable that was never written to hold any value. */
unsigned __lutra_arbitrary(void) {
  unsigned any;
  return any;
}
