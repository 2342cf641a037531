// Package leaks finds the streams and descriptors that a state has lost, by a conservative mark phase
// over its heap. Package semantics says what counts as lost.
package leaks

import (
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// Root is the value of a register that counts as held.
type Root struct {
	Function *icfg.Function
	Register icfg.Reg
	Value    memory.Value
}

// Search is one look for what is lost.
type Search struct {
	Descriptors *Descriptors
	// FromStart is false for a run from an entry.
	FromStart bool
	Space     *memory.Space
	Heap      *memory.Heap
	Roots     []Root
	// Holds says whether a condition on the inputs holds.
	Holds func(*term.Term) bool
}

// Lost returns an object for each stream and descriptor that is lost. The Calls of each are those
// that opened it.
func (s Search) Lost() []*memory.Object {
	var streams, lost []*memory.Object
	for o := range s.Heap.Objects() {
		if s.Descriptors.IsStream(o.Site()) {
			streams = append(streams, o)
		}
	}
	type descriptor struct {
		number uint64
		opener *memory.Object
	}
	var open []descriptor
	if table := s.Descriptors.Openers; table != nil {
		s.Heap.Cells(s.Space.Static(table), func(offset, size uint64, v memory.Value) {
			if v.Object() != nil {
				open = append(open, descriptor{offset / size, v.Object()})
			}
		})
	}
	if len(streams)+len(open) == 0 {
		return nil
	}
	reached, seen := s.mark()
	for _, o := range streams {
		if !seen[o.ID()] {
			lost = append(lost, o)
		}
	}
	for _, d := range open {
		flow := s.Descriptors.flow(s.FromStart)
		inRoot := func(r Root) bool {
			return flow.registers[local{r.Function, r.Register}] && s.is(r.Value, r.Function.Regs[r.Register].Width, d.number)
		}
		if !slices.ContainsFunc(s.Roots, inRoot) && !slices.ContainsFunc(reached, func(o *memory.Object) bool { return s.isIn(flow, o, d.number) }) {
			lost = append(lost, d.opener)
		}
	}
	return lost
}

// mark returns the live objects that the roots lead to. It does not go on from a stream, whose
// pointers are the library's.
func (s Search) mark() (reached []*memory.Object, seen map[uint64]bool) {
	seen = map[uint64]bool{}
	reach := func(o *memory.Object) {
		if o != nil && !seen[o.ID()] && o.Function() == nil && s.Heap.IsLive(o) {
			seen[o.ID()], reached = true, append(reached, o)
		}
	}
	follow := func(_, _ uint64, v memory.Value) {
		if whole, _, ok := v.Fragment(); ok {
			v = whole
		}
		reach(v.Object())
		for _, a := range v.Alternatives() {
			if o := a.Value.Object(); o != nil && !seen[o.ID()] && s.Holds(a.Guard) {
				reach(o)
			}
		}
	}
	for o := range s.Heap.Objects() {
		if o.Site() == nil || s.Descriptors.IsRoot(o.Site()) {
			reach(o)
		}
	}
	for _, r := range s.Roots {
		follow(0, 0, r.Value)
	}
	for i := 0; i < len(reached); i++ {
		if !s.Descriptors.IsStream(reached[i].Site()) {
			s.Heap.Cells(reached[i], follow)
		}
	}
	return reached, seen
}

// is reports whether a value is a number. One that is uninitialised is none.
func (s Search) is(v memory.Value, width uint8, number uint64) bool {
	isUndefined := func(v *term.Term) bool { return memory.OriginOf(v) == memory.FromUndefined }
	return v.IsNumber() && !slices.ContainsFunc(term.Vars(v.Term(width)), isUndefined) && s.Holds(term.Eq(v.Term(width), term.Const(width, number)))
}

// isIn reports whether an object holds a descriptor's number, at an offset that suits its width.
func (s Search) isIn(flow *flow, o *memory.Object, number uint64) (found bool) {
	if !flow.mayBeIn(o.Site()) {
		return false
	}
	width, size := flow.width, term.Mask(s.Space.PointerWidth()-1)
	if o.Size().IsPlain() {
		size = o.Size().Bits()
	}
	stored := binary.LittleEndian.AppendUint64(nil, number)[:width]
	s.Heap.Runs(o, size, func(r memory.Run) {
		if r.Kind == memory.CellRun {
			found = found || r.Size >= width && flow.mayBeAt(o, r.Offset, r.Size) && s.is(r.Value, uint8(8*r.Size), number)
		}
		for at := -r.Offset % width; at+width <= uint64(len(r.Bytes)); at += width {
			found = found || slices.Equal(r.Bytes[at:at+width], stored) && flow.mayBeAt(o, r.Offset+at, width)
		}
	})
	return found
}
