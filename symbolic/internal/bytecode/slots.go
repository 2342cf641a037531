package bytecode

import (
	"unsafe"

	"github.com/lutra/lutra/memory"
)

// Slot is the place of a register in a frame, in bytes.
type Slot int32

// SlotSize is the distance between slots.
const SlotSize = Slot(unsafe.Sizeof(memory.Value{}))

// slotAt returns the Slot for an index that a Layout gives, which may be None.
func slotAt(index int32) Slot {
	if index == None {
		return None
	}
	return Slot(index) * SlotSize
}

// Slots is a frame's values, indexed with no check of bounds, since that would be a large part
// of most instructions. Every Slot comes from a Layout, and so lies within its frames.
type Slots struct{ first unsafe.Pointer }

// SlotsOf returns values, which must be Layout.Size long, for the code of that layout.
func SlotsOf(values []memory.Value) Slots { return Slots{unsafe.Pointer(unsafe.SliceData(values))} }

// At returns a slot other than None.
func (s Slots) At(slot Slot) *memory.Value { return (*memory.Value)(unsafe.Add(s.first, slot)) }
