#include "_cgo_export.h"
#include <ring.h>

#ifndef ON_LINUX
#error the flags for Linux are missing
#endif
_Static_assert(sizeof(struct limits_return) == 4 * sizeof(GoInt), "");

int ring_slot(unsigned i) { return i % ring_size(); }

int ring_put(unsigned i) {
  struct event e = {ring_slot(i)};
  return notify(1, &e, 0, 9, (GoString){"put", 3}, 0);
}
