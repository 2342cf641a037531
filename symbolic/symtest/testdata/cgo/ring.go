// Package ring is a cgo package for the tests, which do not build it.
package ring

/*
#cgo CFLAGS: -I${SRCDIR}/include -DSLOTS=4
#cgo linux CPPFLAGS: -DON_LINUX
#cgo windows CFLAGS: -DSLOTS=1
#cgo LDFLAGS: -lm
#include "ring.h"

int ring_size(void) { return SLOTS; }

static char last(_GoString_ s) {
  return _GoStringPtr(s)[_GoStringLen(s) - 1]; // want fault out-of-bounds
}
static int wrap(unsigned i) { return i & (SLOTS - 1); }
*/
import "C"

// Last returns the last byte of s.
func Last(s string) byte { return byte(C.last(s)) }
