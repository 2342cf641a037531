package semantics

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// NullPage is the size of the page at address zero, where no object lies.
const NullPage = 4096

// IsNull returns the condition that an address which points into no object is a null
// pointer. That is so within a page of zero, on either side: &p->member and p - 1 are
// null when p is, though they compare unequal to it.
func IsNull(address *term.Term) *term.Term {
	width := address.Width()
	aboveLowest := term.Binary(term.OpAdd, address, term.Const(width, NullPage-1))
	return term.Binary(term.OpUle, aboveLowest, term.Const(width, 2*(NullPage-1)))
}

// IsOutside returns the condition that length bytes at offset do not all lie within an
// object of size bytes. All three are unsigned, so a negative offset is outside.
func IsOutside(offset, length, size *term.Term) *term.Term {
	width := size.Width()
	if offset.IsConst() && length.IsConst() && offset.Value() <= term.Mask(width)-length.Value() {
		return term.Binary(term.OpUlt, size, term.Binary(term.OpAdd, offset, length))
	}
	return term.Or(term.Binary(term.OpUlt, size, length), term.Binary(term.OpUlt, term.Binary(term.OpSub, size, length), offset))
}

// ofPointer appends the obligations of one access of n.
func (all Obligations) ofPointer(n *icfg.Node, a Access, operands []Value) Obligations {
	subject, p := Subject{n, a.Pointer}, operands[a.Pointer]
	width := n.Args[a.Pointer].Width
	displacement := term.Const(width, uint64(Displacement(n)))

	var length *term.Term // nil if only the run can tell
	happens := term.Bool(true)
	if bytes, fixed := a.Bytes(n); fixed {
		length = term.Const(width, bytes)
	} else if a.Extent == OperandBytes {
		length = AtWidth(operands[a.Length].Bits, width)
	}
	if length != nil && a.Extent == OperandBytes && !a.ChecksEmpty {
		happens = term.Not(IsZero(length))
	}

	if isNumber := term.And(happens, p.isNumber()); !IsFalse(isNumber) {
		all = all.OfNumber(subject, a.Mode, isNumber, term.Binary(term.OpAdd, p.Bits, displacement))
	}
	for _, r := range p.Referents {
		r.When, r.Offset = term.And(happens, orAlways(r.When)), term.Binary(term.OpAdd, r.Offset, displacement)
		all = all.OfObject(subject, a.Mode, r, length)
	}
	for _, cause := range objectCauses[a.Mode] {
		all = all.add(cause, subject, term.And(happens, orNever(p.Unlisted)))
	}
	return all
}

// objectCauses lists, by mode, every cause that OfObject can give.
var objectCauses = [...][]Cause{
	Reads:    {ReadOfCode, UseOutOfScope, UseOfFreed, ReadOutside},
	Writes:   {WriteToReadOnly, UseOutOfScope, UseOfFreed, WriteOutside},
	Frees:    {FreeOfNonHeap, DoubleFree, FreeOfInterior},
	Measures: {FreeOfNonHeap, DoubleFree, FreeOfInterior},
	Calls:    {CallOfData},
}

// OfNumber appends the obligations of an access at an address which, in the runs where
// when holds, points into no object.
func (all Obligations) OfNumber(subject Subject, mode Mode, when, address *term.Term) Obligations {
	if mode == Frees || mode == Measures {
		return all.add(FreeOfNoObject, subject, term.And(when, term.Not(IsZero(address))))
	}
	null := IsNull(address)
	all = all.add(NullPointer, subject, term.And(when, null))
	return all.add(NoObject, subject, term.And(when, term.Not(null)))
}

// OfObject appends the obligations of an access to length bytes of r. A nil length may
// be any. Only Reads and Writes have one.
func (all Obligations) OfObject(subject Subject, mode Mode, r Referent, length *term.Term) Obligations {
	when := orAlways(r.When)
	dead := term.And(when, orNever(r.Dead))
	switch {
	case mode == Calls && r.Code:
		return all.add(CallOfData, subject, term.And(when, term.Not(IsZero(r.Offset))))
	case mode == Calls:
		return all.add(CallOfData, subject, when)
	case (mode == Frees || mode == Measures) && r.Storage != icfg.Heap:
		return all.add(FreeOfNonHeap, subject, when)
	case mode == Frees || mode == Measures:
		return all.add(DoubleFree, subject, dead).add(FreeOfInterior, subject, term.And(when, term.Not(IsZero(r.Offset))))
	case mode == Writes && (r.ReadOnly || r.Code):
		all = all.add(WriteToReadOnly, subject, when)
	case r.Code:
		all = all.add(ReadOfCode, subject, when)
	}
	if r.Storage == icfg.Stack {
		all = all.add(UseOutOfScope, subject, dead)
	} else {
		all = all.add(UseOfFreed, subject, dead)
	}
	if length != nil {
		when = term.And(when, IsOutside(r.Offset, length, r.Size))
	}
	if mode == Writes {
		return all.add(WriteOutside, subject, when)
	}
	return all.add(ReadOutside, subject, when)
}

// StackLimit is the usual size of the stack. A real stack may be larger, so to pass it is
// no obligation and ends no run. The interpreter reports it for an object of variable size
// that is larger for every input of its path, and notes the premise OnStack if it is for some,
// or if the live stack objects together are.
const StackLimit = 8 << 20

// LeastFrame is the stack that any call takes, for its return address and the saved frame pointer.
const LeastFrame = 16

// ExceedsStack returns the condition that an object of some size is over the StackLimit.
func ExceedsStack(size *term.Term) *term.Term {
	return term.Binary(term.OpUlt, term.Const(size.Width(), StackLimit), size)
}

// OfAllocation appends the obligations of the Alloc node n, which makes size bytes. No
// stack has room for a size that is negative when it is read as signed.
func (all Obligations) OfAllocation(n *icfg.Node, size *term.Term) Obligations {
	if n.Site == nil || n.Site.Sizing == icfg.PlainSize {
		return all
	}
	return all.add(NegativeSize, Subject{n, 0}, term.Binary(term.OpSlt, size, term.Const(size.Width(), 0)))
}
