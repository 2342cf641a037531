package symbolic

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// use is the part that a pointer plays in an access.
type use struct {
	semantics.Subject
	mode semantics.Mode
}

// useOf returns the use that the current node makes of a pointer in some mode.
func (m *machine) useOf(mode semantics.Mode) use {
	n := m.step.Node
	for _, a := range semantics.EffectOf(n).Accesses {
		if a.Mode == mode {
			return use{semantics.Subject{Node: n, Operand: a.Pointer}, mode}
		}
	}
	panic(fmt.Sprintf("the table of effects lacks an access of %v", n))
}

func (u use) kind() AccessKind {
	if u.mode == semantics.Writes {
		return Writes
	}
	return Reads
}

// based returns a pointer as one that has an object, or faults. A null pointer that may
// be freed is returned as it is.
func (m *machine) based(s *State, u use, p memory.Value) (memory.Value, bool) {
	p, ok := m.single(s, p)
	if !ok {
		return p, false
	}
	width, o := m.pointerWidth(), p.Object()
	if o == nil {
		return m.fromNumber(s, u, m.mmu.Term(p, width))
	}
	p = memory.Pointer(o, m.simplify(s, p.Offset(), width))
	// An address may have been rebuilt as one object plus its distance to another.
	if s.exposed && p.IsPlainPointer() && !o.Holds(p.Bits(), 0) && o.Size().IsPlain() {
		if other, found := m.mmu.PointerTo((m.engine.space.Address(o) + p.Bits()) & term.Mask(width)); found {
			return other, true
		}
	}
	return p, true
}

// fromNumber deals with the use of an address that is a mere number. That is a fault,
// unless the number is the exposed address of an object.
func (m *machine) fromNumber(s *State, u use, address *term.Term) (memory.Value, bool) {
	var none memory.Value
	fault, ok := m.violated(s, semantics.Obligations{}.OfNumber(u.Subject, u.mode, term.Bool(true), address))
	switch {
	case fault == nil:
		return none, ok
	case fault.Cause == semantics.NullPointer:
		exactlyNull := term.Eq(address, term.Const(address.Width(), uint64(semantics.Displacement(u.Node))))
		return none, m.fault(s, *fault, describeFault(*fault, nil), exactlyNull)
	case slices.ContainsFunc(term.Vars(address), isFromOutside):
		return none, m.giveUp(s, Approximation, "a pointer that came from outside the program is used, and its object is unknown")
	case !m.noteExposure(s):
		return none, false
	case s.exposed:
		bits, ok := m.split(s, memory.FromTerm(address), address.Width())
		if !ok {
			return none, false
		}
		if p, found := m.mmu.PointerTo(bits); found {
			return p, true
		}
	}
	return none, m.fault(s, *fault, describeFault(*fault, nil))
}

func isFromOutside(v *term.Term) bool {
	return memory.OriginOf(v) == memory.FromExternal || memory.OriginOf(v) == memory.FromEntry
}

// referent describes the object of p, in the runs of s where guard holds.
func (m *machine) referent(s *State, guard *term.Term, p memory.Value) semantics.Referent {
	o, width := p.Object(), m.pointerWidth()
	return semantics.Referent{
		When: guard, Offset: p.Term(width), Size: o.Size().Term(width), Dead: term.Bool(o.Function() == nil && !s.heap.IsLive(o)),
		Storage: o.Storage(), ReadOnly: o.ReadOnly(), Code: o.Function() != nil,
	}
}

// check ends the runs of s in which guard holds and a read or a write through p, which
// has an object, faults.
func (m *machine) check(s *State, guard *term.Term, u use, p, size memory.Value) bool {
	o, kind := p.Object(), u.kind()
	if kind == Writes && !guard.IsConst() {
		kind = Updates
	}
	if s.intercepted && !m.intercept(s, m.extent(s, kind, p, size)) {
		return false
	}
	accessible := s.heap.IsLive(o) && (kind == Reads || !o.ReadOnly())
	if accessible && o.IsMadeUp() && !m.relyOnMadeUp(s) {
		return false
	}
	if accessible && p.IsPlainPointer() && size.IsPlain() && o.Holds(p.Bits(), size.Bits()) {
		return true
	}
	var buffer [2]semantics.Obligation
	r, length := m.referent(s, guard, p), size.Term(m.pointerWidth())
	all := semantics.Obligations(buffer[:0]).OfObject(u.Subject, u.mode, r, length)
	if outside := m.pastTerminator(s, p, size); outside != nil && len(all) > 0 {
		all[len(all)-1].Cond = term.And(guard, outside) // the same condition, in a cheaper form
	}
	switch fault, ok := m.violated(s, all); {
	case fault == nil:
		return ok
	case fault.Kind != semantics.OutOfBounds:
		return m.fault(s, *fault, describeFault(*fault, o))
	default:
		return m.outOfBounds(s, *fault, o, r, length)
	}
}

// outOfBounds ends s, all of whose runs access length bytes that do not lie within o.
func (m *machine) outOfBounds(s *State, fault semantics.Obligation, o *memory.Object, r semantics.Referent, length *term.Term) bool {
	switch {
	case o.IsMadeUp():
		return m.giveUp(s, Approximation, "an access runs past the object that an unknown pointer was supposed to point to")
	case o.Site() != nil && o.Site().Undefined && o.Site().Size == 0:
		return m.giveUp(s, External, "the variable "+o.String()+" is defined nowhere; add its source file")
	}
	verb, width := "write", m.pointerWidth()
	if fault.Cause == semantics.ReadOutside {
		verb = "read"
	}
	detail := fmt.Sprintf("%s of size %d at offset %d of %s, whose size is %d",
		verb, m.eval(s, length), term.Signed(width, m.eval(s, r.Offset)), describe(o), m.eval(s, r.Size))
	// A native run notices an access that is just outside a small object.
	end := term.Binary(term.OpSub, term.Binary(term.OpAdd, r.Offset, length), r.Size)
	return m.fault(s, fault, detail, inRange(r.Size, 1, 1<<12), inRange(r.Size, 0, 1<<24), inRange(length, 0, 1<<16),
		inRange(end, 1, 8), inRange(r.Offset, term.Mask(width)-7, term.Mask(width)), inRange(end, 1, 64), inRange(end, 1, 1<<12))
}
