package ring

import (
	// #include <stdint.h>
	// struct event { int slot; };
	"C"
	"unsafe"
)

type handle uintptr

//export notify
func notify(h handle, e *C.struct_event, low, high C.uchar, name string, data unsafe.Pointer) C.int32_t {
	return 0
}

//export limits
func limits() (int, []byte) { return 0, nil }
