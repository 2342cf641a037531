package symbolic

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// based returns a pointer as one that has an object, or faults.
func (x *Search) based(s *State, p memory.Value) (memory.Value, bool) {
	p, ok := x.single(s, p)
	if !ok {
		return p, false
	}
	width := x.pointerWidth()
	if o := p.Object(); o != nil {
		p = memory.Pointer(o, x.simplify(s, p.Offset(), width))
		// An address may have been rebuilt as one object plus its distance to another.
		if s.exposed && p.IsPlainPointer() && !o.Holds(p.Bits(), 0) && o.Size().IsPlain() {
			if other, found := x.mmu.PointerTo((x.engine.space.Address(o) + p.Bits()) & term.Mask(width)); found {
				return other, true
			}
		}
		return p, true
	}
	address := x.mmu.Term(p, width)
	nearNull := inRange(address, term.Mask(width)-memory.NullPage+1, memory.NullPage-1)
	switch null, ok := x.decide(s, nearNull); {
	case !ok:
		return p, false
	case null:
		return p, x.fault(s, NullDereference, "a null pointer is used", term.Eq(address, term.Const(width, uint64(x.step.Node.Offset))))
	}
	return x.wild(s, address, InvalidPointer)
}

// wild deals with the use of an address that is a mere number, and not null.
func (x *Search) wild(s *State, address *term.Term, kind FaultKind) (memory.Value, bool) {
	if slices.ContainsFunc(term.Vars(address), func(v *term.Term) bool {
		return memory.OriginOf(v) == memory.FromExternal || memory.OriginOf(v) == memory.FromEntry
	}) {
		return memory.Value{}, x.giveUp(s, Approximation, "a pointer that came from outside the program is used, and its object is unknown")
	}
	if x.noteExposure(s); s.exposed {
		bits, ok := x.split(s, memory.FromTerm(address), address.Width())
		if !ok {
			return memory.Value{}, false
		}
		if p, found := x.mmu.PointerTo(bits); found {
			return p, true
		}
	}
	return memory.Value{}, s.status != ended && x.fault(s, kind, "the pointer does not point to an object")
}

// intercept tells the extensions of an access that is about to be made.
func (x *Search) intercept(s *State, a Access) bool {
	if !s.intercepted {
		return true
	}
	n := s.top.at
	for _, h := range x.hooks.all {
		if h.Accessing != nil {
			if h.Accessing(s, a); !x.stays(s, n) {
				return false
			}
		}
	}
	return true
}

// interceptEquality tells the extensions that a test for equality depends on the
// lives of two objects, since a dead one may have left its address to the other.
func (x *Search) interceptEquality(s *State, n *icfg.Node, args []memory.Value) bool {
	if !s.intercepted || n.Op != term.OpEq && n.Op != term.OpNe {
		return true
	}
	right := allocatedObjects(args[1])
	for _, a := range allocatedObjects(args[0]) {
		for _, b := range right {
			if a.Is(b) || a.Storage() != b.Storage() {
				continue
			}
			if !x.intercept(s, Access{Kind: Reads, Object: a}) || !x.intercept(s, Access{Kind: Reads, Object: b}) {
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
func (x *Search) changed(s *State, a Access) {
	if !s.intercepted {
		return
	}
	for _, h := range x.hooks.all {
		if h.Accessed != nil {
			h.Accessed(s, a)
		}
	}
	x.bind(s)
}

// extent returns the bytes that an access may touch.
func (x *Search) extent(s *State, kind AccessKind, p, size memory.Value) Access {
	low, high := x.bounds(s, p.Offset())
	least, most := x.bounds(s, size)
	if kind == Writes && (low != high || least != most) {
		kind = Updates
	}
	_, room := x.bounds(s, p.Object().Size())
	low = min(low, room)
	end := min(high, room)
	end += min(most, room-end)
	return Access{Kind: kind, Object: p.Object(), Offset: low, Size: end - low}
}

// check ends the runs of s in which guard holds and an access through p, which has
// an object, faults.
func (x *Search) check(s *State, guard *term.Term, kind AccessKind, p, size memory.Value) bool {
	o := p.Object()
	if s.intercepted && !x.intercept(s, x.extent(s, kind, p, size)) {
		return false
	}
	switch {
	case kind != Reads && o.ReadOnly():
		return x.forbid(s, guard, ReadOnlyWrite, "write to "+describe(o)+", which is read-only")
	case o.Function() != nil:
		return x.forbid(s, guard, InvalidPointer, "read of the function "+o.String())
	case !s.heap.IsLive(o) && o.Storage() == icfg.Stack:
		return x.forbid(s, guard, UseAfterFree, "use of "+describe(o)+" after its scope has ended")
	case !s.heap.IsLive(o):
		return x.forbid(s, guard, UseAfterFree, "use of "+describe(o)+" after it was freed")
	case o.IsMadeUp():
		if x.relyOnMadeUp(s); s.status == ended {
			return false
		}
	}
	if p.IsPlainPointer() && size.IsPlain() && o.Holds(p.Bits(), size.Bits()) {
		return true
	}
	width := x.pointerWidth()
	offset, length, room := p.Term(width), size.Term(width), o.Size().Term(width)
	outside := x.pastTerminator(s, p, size)
	if outside == nil {
		outside = term.Or(term.Binary(term.OpUlt, room, length), term.Binary(term.OpUlt, term.Binary(term.OpSub, room, length), offset))
	}
	switch faults, ok := x.decide(s, term.And(guard, outside)); {
	case !ok || !faults:
		return ok
	case o.IsMadeUp():
		return x.giveUp(s, Approximation, "an access runs past the object that an unknown pointer was supposed to point to")
	case o.Site() != nil && o.Site().Undefined && o.Site().Size == 0:
		return x.giveUp(s, External, "the variable "+o.String()+" is defined nowhere; add its source file")
	}
	verb := "write"
	if kind == Reads {
		verb = "read"
	}
	detail := fmt.Sprintf("%s of size %d at offset %d of %s, whose size is %d",
		verb, x.eval(s, length), term.Signed(width, x.eval(s, offset)), describe(o), x.eval(s, room))
	// A native run notices an access that is just outside a small object.
	end := term.Binary(term.OpSub, term.Binary(term.OpAdd, offset, length), room)
	return x.fault(s, OutOfBounds, detail, inRange(room, 1, 1<<12), inRange(room, 0, 1<<24), inRange(length, 0, 1<<16),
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
