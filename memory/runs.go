package memory

import (
	"math/bits"

	"github.com/lutra/lutra/solve/term"
)

// Run is a stretch of an object's bytes that are all of one kind.
type Run struct {
	Kind         RunKind
	Offset, Size uint64
	Bytes        []byte // of a PlainRun; the caller must not change or keep them
	Value        Value  // of a CellRun
}

// RunKind says what a Run holds.
type RunKind uint8

// The kinds of run.
const (
	PlainRun RunKind = iota // known bytes
	CellRun                 // one value that is not a plain number
	ZeroRun                 // zeros that were never written
	BlankRun                // unknown bytes that were never written; see [Heap.Blank]
	ArrayRun                // numbers that depend on accesses at symbolic offsets; see [MMU.ReadArray]
)

// Runs visits the first size bytes of a live object in order, in time that
// depends on how much of it was written. Neighbours may be of one kind.
func (h *Heap) Runs(o *Object, size uint64, visit func(Run)) {
	c, done := h.contents(o), uint64(0)
	unset := BlankRun
	if c.layer != nil || c.background != zeros && h.reads.of(o).hasSymbolic() {
		unset = ArrayRun
	}
	gap := func(end uint64) {
		end = min(end, size)
		if done < end {
			kind := unset
			if c.blank() == zeroPage {
				kind = ZeroRun
			}
			visit(Run{Kind: kind, Offset: done, Size: end - done})
			done = end
		}
	}
	c.eachPage(func(index uint64, p *page) {
		gap(index * pageSize)
		for done < size && done/pageSize == index {
			at := done % pageSize
			run, room := Run{Offset: done}, min(size-done, pageSize-at)
			switch {
			case p.special>>at&1 == 0:
				run.Size = min(room, uint64(bits.TrailingZeros64(p.special>>at)))
				run.Bytes = p.data[at : at+run.Size]
			case p.unset>>at&1 != 0:
				run.Kind, run.Size = unset, min(room, uint64(bits.TrailingZeros64(^(p.unset>>at))))
			default:
				run.Kind = CellRun
				run.Value, _, run.Size = p.cellAround(at)
			}
			visit(run)
			done += run.Size
		}
	})
	gap(size)
}

// Blank returns the variable that stands for a byte of a BlankRun.
func (h *Heap) Blank(o *Object, offset uint64) *term.Term { return h.contents(o).variable(offset) }

// Find returns the live object that has the name of o, or nil. In another run it
// may have another size.
func (h *Heap) Find(o *Object) *Object {
	if c := h.contents(o); c != nil {
		return c.object
	}
	return nil
}

// Shares reports, at little cost and with false negatives, whether o is live and
// the same in both heaps. One of them must not have changed since it was forked.
func (h *Heap) Shares(other *Heap, o *Object) bool {
	c := h.contents(o)
	return c != nil && c == other.contents(o)
}
