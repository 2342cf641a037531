package prune

import (
	"crypto/sha256"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// digest stands for a string of bytes, which is never needed again.
type digest [sha256.Size]byte

// picture is the live part of a state, with the names of its objects left out.
// Two states with one shape, and the same numbers in their cells and blanks,
// have the same future.
type picture struct {
	// shape covers the call stack, the objects, which pointer leads to which, and
	// the known bytes of large objects.
	shape  digest
	cells  []cell
	blanks []blank
	// rigid says that some cell is not in a place that can be written.
	rigid bool
}

// cell is a number, or the offset of a pointer.
type cell struct {
	term  *term.Term // nil if it has one value
	bits  uint64
	width uint8
	base  *memory.Object // of a pointer
	place place
}

func (c *cell) value() *term.Term {
	if c.term != nil {
		return c.term
	}
	return term.Const(c.width, c.bits)
}

// place is a register, or else some bytes of an object.
type place struct {
	object *memory.Object
	offset uint64
	depth  int32
	reg    icfg.Reg
}

// blank is a stretch of bytes that were never written.
type blank struct {
	object       *memory.Object
	offset, size uint64
}
