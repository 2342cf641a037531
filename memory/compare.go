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

// SurelyDiffer reports, at little cost and with false negatives, whether a and b are plain
// pointers whose addresses differ in any layout, because they point into two objects.
func (m *MMU) SurelyDiffer(a, b Value) bool {
	isInside := func(p Value) bool {
		if !p.IsPlainPointer() {
			return false
		}
		o := p.ref.object
		return o.Function() != nil && p.bits == 0 || o.Holds(p.bits, 1) && !o.IsMadeUp() && m.heap.IsLive(o)
	}
	return isInside(a) && isInside(b) && !a.ref.object.Is(b.ref.object) && !mayMerge(a, b)
}

// AreApart reports, with false negatives, whether a and b are two objects that are live in the bound heap
// and overlap in no layout. A linker may let constants share their bytes.
func (m *MMU) AreApart(a, b *Object) bool {
	isPlaced := func(o *Object) bool {
		return o.Function() == nil && !o.IsMadeUp() && !o.isLinkerSymbol() && m.heap.IsLive(o)
	}
	return !a.Is(b) && isPlaced(a) && isPlaced(b) && (!a.ReadOnly() || !b.ReadOnly())
}

// comparePointers returns nil if the answer depends on addresses.
func (m *MMU) comparePointers(op term.Op, a, b Value, width uint8) *term.Term {
	equality := op == term.OpEq || op == term.OpNe
	switch {
	case a.Object().Is(b.Object()):
		return m.compareOffsets(op, a, b, width)
	case a.Object() != nil && b.Object() != nil:
		if !equality || m.mayReuse(a.Object(), b.Object()) || mayMerge(a, b) || a.Object().isLinkerSymbol() || b.Object().isLinkerSymbol() {
			return nil
		}
		return m.unless(term.Or(m.mayRunInto(a, b, width), m.mayRunInto(b, a, width)), term.Bool(op == term.OpNe))
	}
	pointer, number := b, a
	if b.IsNumber() {
		pointer, number = a, b
	}
	// An address near an object lies between the first page and the last, and on LP64 in
	// the lower half. Any such address compares alike with a number in those pages.
	low, high := term.Range(number.Term(width))
	signed := op == term.OpSlt || op == term.OpSle
	if high >= NullPage && low <= term.Mask(width)-NullPage || signed && m.space.width == 32 {
		return nil
	}
	typical := term.Const(width, 2*NullPage)
	if b.IsNumber() {
		return m.unless(m.mayWrap(pointer, width), term.Binary(op, typical, b.Term(width)))
	}
	return m.unless(m.mayWrap(pointer, width), term.Binary(op, a.Term(width), typical))
}

// unless returns an answer that is right except where doubtful holds, and exposes the
// addresses there. It returns nil if that is everywhere.
func (m *MMU) unless(doubtful, answer *term.Term) *term.Term {
	if !doubtful.IsConst() {
		m.expose(doubtful)
	} else if !semantics.IsFalse(doubtful) {
		return nil
	}
	return answer
}

// How far an address may be from its object and surely not reach the first or the last
// page. A 64-bit process has its objects far from both. A 32-bit one has its stack just
// below the top.
const (
	margin64      = 1 << 40
	marginBelow32 = 1 << 16
	marginAbove32 = 1 << 24
	marginStack32 = NullPage
)

// StaysNear reports, at little cost and with false negatives, whether the plain pointer p
// compares with null and with pointers of its object as its offset says.
func (s *Space) StaysNear(p Value) bool {
	return p.bits <= s.leastMargin || p.ref.object.Holds(p.bits, 0)
}

// mayWrap returns the condition that p is so far from its object that its address may be
// null, or have gone round the address space.
func (m *MMU) mayWrap(p Value, width uint8) *term.Term {
	if p.IsPlainPointer() && m.space.StaysNear(p) {
		return term.Bool(false)
	}
	below, above := term.Const(width, margin64), term.Const(width, margin64)
	o := p.Object()
	size := m.Resize(o.size, m.space.width, width).Term(width)
	if m.space.width == 32 {
		margin := uint64(marginAbove32)
		if o.Storage() == icfg.Stack || o.site == nil {
			margin = marginStack32
		}
		below, above = term.Const(width, marginBelow32), term.Binary(term.OpAdd, size, term.Const(width, margin))
	}
	isFar := term.Binary(term.OpUlt, term.Binary(term.OpAdd, above, below), term.Binary(term.OpAdd, p.Term(width), below))
	if _, most := term.Range(size); m.space.width == 64 && most > margin64 {
		return term.And(isFar, term.Binary(term.OpUlt, size, p.Term(width))) // the object may be larger than the margin
	}
	return isFar
}

// mayRunInto returns the condition that a may be the address of b, in another object:
// it lies outside its own, or just past it while b is at the start of the other. The
// start of an empty object is just past it.
func (m *MMU) mayRunInto(a, b Value, width uint8) *term.Term {
	o := a.Object()
	if a.IsPlainPointer() && (a.bits == 0 && !o.mayBeEmpty() || o.Holds(a.bits, 1)) {
		return term.Bool(false)
	}
	offset, zero := a.Term(width), term.Const(width, 0)
	size := m.Resize(o.size, m.space.width, width).Term(width)
	outside := term.Binary(term.OpUlt, size, offset)
	if o.Storage() != b.Object().Storage() || b.Object().Function() != nil {
		return outside
	}
	atEnd := term.Eq(offset, size)
	if !o.mayBeEmpty() {
		atEnd = term.And(atEnd, term.Not(term.Eq(offset, zero)))
	}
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
func (m *MMU) compareOffsets(op term.Op, a, b Value, width uint8) *term.Term {
	switch op {
	case term.OpEq, term.OpNe:
		return term.Binary(op, a.Term(width), b.Term(width))
	case term.OpUlt:
		op = term.OpSlt
	case term.OpUle:
		op = term.OpSle
	}
	return m.unless(term.Or(m.mayWrap(a, width), m.mayWrap(b, width)), term.Binary(op, a.Term(width), b.Term(width)))
}
