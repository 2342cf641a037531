package symbolic

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// based returns a pointer as one that has an object, or faults.
func (m *machine) based(s *State, p memory.Value) (memory.Value, bool) {
	p, ok := m.single(s, p)
	if !ok {
		return p, false
	}
	width := m.pointerWidth()
	if o := p.Object(); o != nil {
		p = memory.Pointer(o, m.simplify(s, p.Offset(), width))
		// An address may have been rebuilt as one object plus its distance to another.
		if s.exposed && p.IsPlainPointer() && !o.Holds(p.Bits(), 0) && o.Size().IsPlain() {
			if other, found := m.mmu.PointerTo((m.engine.space.Address(o) + p.Bits()) & term.Mask(width)); found {
				return other, true
			}
		}
		return p, true
	}
	address := m.mmu.Term(p, width)
	nearNull := inRange(address, term.Mask(width)-memory.NullPage+1, memory.NullPage-1)
	switch null, ok := m.decide(s, nearNull); {
	case !ok:
		return p, false
	case null:
		return p, m.fault(s, NullDereference, "a null pointer is used", term.Eq(address, term.Const(width, uint64(m.step.Node.Offset))))
	}
	return m.wild(s, address, InvalidPointer)
}

// wild deals with the use of an address that is a mere number, and not null.
func (m *machine) wild(s *State, address *term.Term, kind FaultKind) (memory.Value, bool) {
	if slices.ContainsFunc(term.Vars(address), func(v *term.Term) bool {
		return memory.OriginOf(v) == memory.FromExternal || memory.OriginOf(v) == memory.FromEntry
	}) {
		return memory.Value{}, m.giveUp(s, Approximation, "a pointer that came from outside the program is used, and its object is unknown")
	}
	if m.noteExposure(s) && s.exposed {
		bits, ok := m.split(s, memory.FromTerm(address), address.Width())
		if !ok {
			return memory.Value{}, false
		}
		if p, found := m.mmu.PointerTo(bits); found {
			return p, true
		}
	}
	return memory.Value{}, s.status != ended && m.fault(s, kind, "the pointer does not point to an object")
}

// intercept tells the extensions of an access that is about to be made.
func (m *machine) intercept(s *State, a Access) bool {
	if !s.intercepted {
		return true
	}
	n := s.top.at
	for _, h := range m.hooks.all {
		if h.Accessing != nil {
			h.Accessing(s, a)
			if !m.stays(s, n) {
				return false
			}
		}
	}
	return true
}

// interceptEquality tells the extensions that a test for equality depends on the
// lives of two objects, since a dead one may have left its address to the other.
func (m *machine) interceptEquality(s *State, n *icfg.Node, args []memory.Value) bool {
	if !s.intercepted || n.Op != term.OpEq && n.Op != term.OpNe {
		return true
	}
	right := allocatedObjects(args[1])
	for _, a := range allocatedObjects(args[0]) {
		for _, b := range right {
			if a.Is(b) || a.Storage() != b.Storage() {
				continue
			}
			if !m.intercept(s, Access{Kind: Reads, Object: a}) || !m.intercept(s, Access{Kind: Reads, Object: b}) {
				return false
			}
		}
	}
	return true
}

// allocatedObjects returns the objects that v may point to, but for static ones.
func allocatedObjects(v memory.Value) (objects []*memory.Object) {
	for _, a := range v.Alternatives() {
		objects = append(objects, allocatedObjects(a.Value)...)
	}
	if o := v.Object(); o != nil && o.Storage() != icfg.Static {
		objects = append(objects, o)
	}
	return objects
}

// changed tells the extensions of a change that has been made.
func (m *machine) changed(s *State, a Access) {
	if !s.intercepted {
		return
	}
	for _, h := range m.hooks.all {
		if h.Accessed != nil {
			h.Accessed(s, a)
		}
	}
	m.bind(s)
}

// extent returns the bytes that an access may touch.
func (m *machine) extent(s *State, kind AccessKind, p, size memory.Value) Access {
	low, high := m.bounds(s, p.Offset())
	least, most := m.bounds(s, size)
	if kind == Writes && (low != high || least != most) {
		kind = Updates
	}
	_, room := m.bounds(s, p.Object().Size())
	low = min(low, room)
	end := min(high, room)
	end += min(most, room-end)
	return Access{Kind: kind, Object: p.Object(), Offset: low, Size: end - low}
}

// check ends the runs of s in which guard holds and an access through p, which has
// an object, faults.
func (m *machine) check(s *State, guard *term.Term, kind AccessKind, p, size memory.Value) bool {
	o := p.Object()
	if s.intercepted && !m.intercept(s, m.extent(s, kind, p, size)) {
		return false
	}
	switch {
	case kind != Reads && o.ReadOnly():
		return m.forbid(s, guard, ReadOnlyWrite, "write to "+describe(o)+", which is read-only")
	case o.Function() != nil:
		return m.forbid(s, guard, InvalidPointer, "read of the function "+o.String())
	case !s.heap.IsLive(o) && o.Storage() == icfg.Stack:
		return m.forbid(s, guard, UseAfterFree, "use of "+describe(o)+" after its scope has ended")
	case !s.heap.IsLive(o):
		return m.forbid(s, guard, UseAfterFree, "use of "+describe(o)+" after it was freed")
	case o.IsMadeUp():
		if m.relyOnMadeUp(s); s.status == ended {
			return false
		}
	}
	if p.IsPlainPointer() && size.IsPlain() && o.Holds(p.Bits(), size.Bits()) {
		return true
	}
	width := m.pointerWidth()
	offset, length, room := p.Term(width), size.Term(width), o.Size().Term(width)
	outside := m.pastTerminator(s, p, size)
	if outside == nil {
		outside = term.Or(term.Binary(term.OpUlt, room, length), term.Binary(term.OpUlt, term.Binary(term.OpSub, room, length), offset))
	}
	switch faults, ok := m.decide(s, term.And(guard, outside)); {
	case !ok || !faults:
		return ok
	case o.IsMadeUp():
		return m.giveUp(s, Approximation, "an access runs past the object that an unknown pointer was supposed to point to")
	case o.Site() != nil && o.Site().Undefined && o.Site().Size == 0:
		return m.giveUp(s, External, "the variable "+o.String()+" is defined nowhere; add its source file")
	}
	verb := "write"
	if kind == Reads {
		verb = "read"
	}
	detail := fmt.Sprintf("%s of size %d at offset %d of %s, whose size is %d",
		verb, m.eval(s, length), term.Signed(width, m.eval(s, offset)), describe(o), m.eval(s, room))
	// A native run notices an access that is just outside a small object.
	end := term.Binary(term.OpSub, term.Binary(term.OpAdd, offset, length), room)
	return m.fault(s, OutOfBounds, detail, inRange(room, 1, 1<<12), inRange(room, 0, 1<<24), inRange(length, 0, 1<<16),
		inRange(end, 1, 8), inRange(offset, term.Mask(width)-7, term.Mask(width)), inRange(end, 1, 64), inRange(end, 1, 1<<12))
}

func describe(o *memory.Object) string {
	site := o.Site()
	switch {
	case site != nil && site.Name == "...":
		return "the variable arguments of a call"
	case o.Function() != nil || o.IsMadeUp() || site != nil && site.Name != "":
		return o.String()
	case site == nil:
		return "an argument"
	case site.Storage == icfg.Heap:
		return "the object allocated at " + allocator(o).Pos.String()
	case site.ReadOnly:
		return "a literal"
	}
	return "an unnamed object"
}
