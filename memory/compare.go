package memory

import (
	"bytes"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Compare returns the truth value of a comparison.
func (m *MMU) Compare(op term.Op, a, b Value, width uint8) *term.Term {
	switch {
	case a.IsPlain() && b.IsPlain():
		return term.Bool(term.Apply(op, width, 1, a.bits&term.Mask(width), b.bits&term.Mask(width)) != 0)
	case a.IsNumber() && b.IsNumber():
		return m.recent.compute(operation{a: a, b: b, op: op, width: width}).Term(1)
	case a.Alternatives() != nil:
		return m.anyCase(a, func(x Value) *term.Term { return m.Compare(op, x, b, width) })
	case b.Alternatives() != nil:
		return m.anyCase(b, func(y Value) *term.Term { return m.Compare(op, a, y, width) })
	case semantics.IsIntegerComparison(op) && !a.isFragment() && !b.isFragment():
		if holds := m.comparePointers(op, a, b, width); holds != nil {
			return holds
		}
	}
	return term.Binary(op, m.Term(a, width), m.Term(b, width))
}

func (m *MMU) anyCase(v Value, holds func(Value) *term.Term) *term.Term {
	result := term.Bool(false)
	for _, a := range v.Alternatives() {
		var there *term.Term
		m.under(a.Guard, func() Value { there = holds(a.Value); return Value{} })
		result = term.Or(result, term.And(a.Guard, there))
	}
	return result
}

// comparePointers returns nil if the answer depends on addresses.
func (m *MMU) comparePointers(op term.Op, a, b Value, width uint8) *term.Term {
	equality := op == term.OpEq || op == term.OpNe
	switch {
	case a.Object().Is(b.Object()):
		return m.compareOffsets(op, a.Term(width), b.Term(width))
	case a.Object() != nil && b.Object() != nil:
		if !equality || m.mayReuse(a.Object(), b.Object()) || mayMerge(a, b) {
			return nil
		}
		if meet := term.Or(m.mayRunInto(a, b, width), m.mayRunInto(b, a, width)); !meet.IsConst() {
			m.expose(meet)
		} else if !isFalse(meet) {
			return nil
		}
		return term.Bool(op == term.OpNe)
	}
	number := a
	if b.IsNumber() {
		number = b
	}
	// Any object lies between the first page and the last, and on LP64 in the lower half.
	low, high := term.Range(number.Term(width))
	signed := op == term.OpSlt || op == term.OpSle
	if high >= NullPage && low <= term.Mask(width)-NullPage || signed && m.space.width == 32 {
		return nil
	}
	typical := term.Const(width, 2*NullPage)
	if b.IsNumber() {
		return term.Binary(op, typical, b.Term(width))
	}
	return term.Binary(op, a.Term(width), typical)
}

// mayRunInto returns the condition that a may be the address of b, in another object:
// it lies outside its own, or just past it while b is at the start of the other.
func (m *MMU) mayRunInto(a, b Value, width uint8) *term.Term {
	o := a.Object()
	if a.IsPlainPointer() && (a.bits == 0 || o.Holds(a.bits, 1)) {
		return term.Bool(false)
	}
	offset, zero := a.Term(width), term.Const(width, 0)
	size := m.Resize(o.size, m.space.width, width).Term(width)
	outside := term.Binary(term.OpUlt, size, offset)
	if o.Storage() != b.Object().Storage() || b.Object().Function() != nil {
		return outside
	}
	atEnd := term.And(term.Eq(offset, size), term.Not(term.Eq(offset, zero)))
	return term.Or(outside, term.And(atEnd, term.Eq(b.Term(width), zero)))
}

// mayReuse reports whether one object may lie where the other did before it died,
// as when realloc does not move a block.
func (m *MMU) mayReuse(a, b *Object) bool {
	return a.site != nil && b.site != nil && a.site.Storage == b.site.Storage && a.site.Storage != icfg.Static &&
		m.heap != nil && (!m.heap.IsLive(a) || !m.heap.IsLive(b))
}

// mayMerge reports whether two pointers are to the same text in two literals,
// which a linker may store once.
func mayMerge(a, b Value) bool {
	tail := func(v Value) []byte {
		if site := v.Object().site; site != nil && site.ReadOnly && site.Name == "" && v.IsPlainPointer() && v.bits < uint64(site.Size) {
			return append([]byte{}, bytes.TrimRight(site.Init[min(v.bits, uint64(len(site.Init))):], "\x00")...)
		}
		return nil
	}
	text := tail(a)
	if text == nil {
		return false
	}
	other := tail(b)
	return other != nil && bytes.Equal(text, other)
}

// compareOffsets compares two addresses in one object. An offset a little below
// zero is a lower address; one so far out that the address may wrap exposes it.
func (m *MMU) compareOffsets(op term.Op, a, b *term.Term) *term.Term {
	if op == term.OpEq || op == term.OpNe {
		return term.Binary(op, a, b)
	}
	if op == term.OpUlt || op == term.OpSlt {
		op = term.OpSlt
	} else {
		op = term.OpSle
	}
	for _, offset := range [...]*term.Term{a, b} {
		width := offset.Width()
		reach := uint64(1) << 40
		if width == 32 {
			reach = 1 << 30
		}
		far := term.Binary(term.OpUle, term.Const(width, 2*reach), term.Binary(term.OpAdd, offset, term.Const(width, reach)))
		if !isFalse(far) {
			m.expose(far)
		}
	}
	return term.Binary(op, a, b)
}
