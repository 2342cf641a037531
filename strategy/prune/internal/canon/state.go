package canon

import (
	"crypto/sha256"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// Digest stands for a string of bytes, which is never needed again.
type Digest [sha256.Size]byte

// State is the live part of a state, with the names of its objects left out.
// Two states with one shape, and the same numbers in their cells and blanks,
// have the same future.
type State struct {
	// Shape covers the call stack, the objects, which pointer leads to which, and
	// the known bytes of large objects.
	Shape  Digest
	Cells  []Cell
	Blanks []blank
	// Rigid says that some cell is not in a place that can be written.
	Rigid bool
	// Foreign says that some cell comes from outside the program. Unlike any other number,
	// it might be a valid address, and so must whatever takes its place.
	Foreign bool
}

// Cell is a number, or the offset of a pointer.
type Cell struct {
	Term  *term.Term // nil if it has one value
	Bits  uint64
	Width uint8
	Base  *memory.Object // of a pointer
	Place Place
}

// Value returns the number as a term.
func (c *Cell) Value() *term.Term {
	if c.Term != nil {
		return c.Term
	}
	return term.Const(c.Width, c.Bits)
}

// Place is a register, or else some bytes of an object.
type Place struct {
	Object *memory.Object
	Offset uint64
	Depth  int32
	Reg    icfg.Reg
}

// Blank is a stretch of bytes that were never written.
type blank struct {
	Object       *memory.Object
	Offset, Size uint64
}
