package memory

import (
	"math/bits"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Cells calls visit for each value that was stored in o and is not a plain
// number, in order of offset. After those come the values that may lie under
// a layer with pointers, each at the lowest offset that it may have.
func (h *Heap) Cells(o *Object, visit func(offset, size uint64, v Value)) {
	c := h.contents(o)
	if c == nil {
		return
	}
	for c.cells(visit); c.hidesPointers(); c.cells(visit) {
		if l := c.layer; !l.stored.IsPlain() {
			visit(l.at.Low, l.length.Most, l.stored)
		}
		c = c.layer.below
	}
}

func (c *contents) cells(visit func(offset, size uint64, v Value)) {
	c.eachPage(func(index uint64, p *page) {
		for rest := p.inCells(); rest != 0; {
			v, at, size := p.cellAround(uint64(bits.TrailingZeros64(rest)))
			visit(index*pageSize+at, size, v)
			rest &^= byteMask(at, size)
		}
	})
}

// Leaked returns the live heap objects that no pointer reaches from roots or from
// an object of another storage. holds says whether the guard of a conditional
// pointer holds.
func (h *Heap) Leaked(roots []Value, holds func(guard *term.Term) bool) []*Object {
	seen := map[uint64]bool{}
	var work, allocated, leaked []*Object
	reach := func(o *Object) {
		if o != nil && !seen[o.id] {
			seen[o.id] = true
			work = append(work, o)
		}
	}
	follow := func(_, _ uint64, v Value) {
		if whole, _, ok := v.Fragment(); ok {
			v = whole
		}
		reach(v.Object())
		for _, a := range v.Alternatives() {
			if o := a.Value.Object(); o != nil && o.Storage() == icfg.Heap && !seen[o.id] && holds(a.Guard) {
				reach(o)
			}
		}
	}
	for o := range h.Objects() {
		if o.site != nil && o.site.Ghost {
			continue
		}
		if !semantics.IsLeakRoot(o.Storage()) && !o.IsMadeUp() {
			allocated = append(allocated, o)
		} else {
			reach(o)
		}
	}
	if allocated == nil {
		return nil
	}
	for _, v := range roots {
		follow(0, 0, v)
	}
	for i := 0; i < len(work); i++ {
		h.Cells(work[i], follow)
	}
	for _, o := range allocated {
		if !seen[o.id] {
			leaked = append(leaked, o)
		}
	}
	return leaked
}

// PointerTo turns an address that was exposed back into a pointer, if a live
// object or a function lies there.
func (m *MMU) PointerTo(address uint64) (Value, bool) {
	var found Value
	try := func(o *Object) bool {
		offset := address - m.space.Address(o)
		if offset == 0 || o.Holds(offset, 0) {
			found = Pointer(o, Number(offset))
		}
		return found.IsPlain()
	}
	for _, fixed := range [...][]*Object{m.space.functions, m.space.statics} {
		for _, o := range fixed {
			if o != nil && !try(o) {
				return found, true
			}
		}
	}
	m.heap.Objects()(try)
	return found, !found.IsPlain()
}
