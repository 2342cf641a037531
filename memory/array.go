package memory

// This file has the accesses that treat an object as an array of bytes, in the sense of McCarthy's
// select and store. A write takes the same time however many places it may touch: it becomes a
// layer over the old contents. A read is expanded by the read-over-write axiom when it is made,
// so terms have no sort of arrays. Copies and fills are the range updates of Falke, Merz and Sinz,
// "Extending the theory of arrays: memset, memcpy, and beyond" (2013).
//
// A pointer that is split into bytes exposes its address, so an access is refused if it might split one.

import (
	"math/bits"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Limits on the part of an object that counts as an array.
const (
	mostArrayCells    = 1 << 16 // symbolic values, each of which a query that reads it must load
	mostArrayPages    = 1 << 14 // written pages, but for those that hold one byte throughout
	mostArrayPointers = 1 << 10 // each of which may be an alternative of what is read
	// mostCopiedDepth bounds the terms in one read, which a copy within an object doubles.
	mostCopiedDepth = 1 << 10
)

// Length is a number of bytes, on a path where it lies between Least and Most. Most is not zero.
type Length struct {
	Term        *term.Term
	Least, Most uint64
}

// layer is a write whose offset or length is symbolic. The unset bytes of the contents above it read
// as it says. It is immutable, and so are the contents that it refers to.
type layer struct {
	below  *contents
	at     Span
	length Length
	end    uint64 // no byte from here on is written
	depth  uint64 // how many layers a read may pass

	hasPointers bool // it, or one under it, stores or covers a pointer

	// It is a fill or a copy if one of these is set, and otherwise a store.
	filler *term.Term
	source *contents

	stored    Value
	from      Span // in source
	sourceEnd uint64
}

func (c *contents) depth() uint64 {
	if c.layer == nil {
		return 0
	}
	return c.layer.depth
}

func (c *contents) hidesPointers() bool { return c.layer != nil && c.layer.hasPointers }

func (l *layer) isStore() bool { return l.filler == nil && l.source == nil }

// IsLayered reports whether the live object o has been written by [MMU.WriteArray] or its like. It is
// then cheaper to go on with those than with a call for each element.
func (h *Heap) IsLayered(o *Object) bool { return h.contents(o).layer != nil }

// ReadArray is ReadAt in the bound heap, in time that depends on how much of the object was written.
// It reports false if an element may be part of a pointer, or the span holds too many values.
func (m *MMU) ReadArray(o *Object, at Span, size uint64) (Value, bool) {
	m.disown(m.heap) // so that what is found of these contents stays true
	c := m.heap.contents(o)
	if _, ok := m.isArray(c, at, size, at.last()+size); !ok || m.heap.reads.of(o).isIncomplete() {
		return Value{}, false
	}
	return m.selectFrom(m.heap, c, at, size), true
}

// WriteArray is WriteAt for any count. Like FillArray and CopyArray, it changes nothing and reports
// false if that would be too costly, or if it is wrong for the pointers that are involved.
func (m *MMU) WriteArray(o *Object, at Span, size uint64, v Value) bool {
	length := Length{term.Const(m.space.width, size), size, size}
	return !v.isFragment() && m.overlay(o, &layer{at: at, length: length, stored: v, hasPointers: !v.IsNumber()})
}

// FillArray is Fill for a symbolic offset or length.
func (m *MMU) FillArray(o *Object, at Span, length Length, v Value) bool {
	return v.IsNumber() && m.overlay(o, &layer{at: at, length: length, filler: v.Term(8)})
}

// CopyArray is Copy within the bound heap, for symbolic offsets or a symbolic length.
func (m *MMU) CopyArray(to *Object, at Span, from *Object, fromAt Span, length Length) bool {
	source, end := m.heap.contents(from), m.endOf(from, fromAt, length)
	if source.layer != nil && source.depth()+m.heap.contents(to).depth() > mostCopiedDepth || m.heap.reads.of(from).isIncomplete() {
		return false
	}
	if _, ok := m.isArray(source, fromAt, 0, end); !ok {
		return false
	}
	return m.overlay(to, &layer{at: at, length: length, source: source, from: m.normal(fromAt), sourceEnd: end, depth: source.depth()})
}

func (m *MMU) endOf(o *Object, at Span, length Length) uint64 {
	_, room := term.Range(o.size.Term(m.space.width))
	last := min(at.last(), room)
	return last + min(length.Most, room-last)
}

// overlay puts l over the contents of o. The bytes that it cannot touch stay on top.
func (m *MMU) overlay(o *Object, l *layer) bool {
	l.below, l.at, l.end = m.heap.contents(o), m.normal(l.at), m.endOf(o, l.at, l.length)
	var size uint64
	if l.isStore() {
		size = l.length.Most
	}
	covers, ok := m.isArray(l.below, l.at, size, l.end)
	if l.hasPointers = l.hasPointers || covers || l.below.hidesPointers(); !ok || l.hasPointers && !m.LayersPointers {
		return false
	}
	l.depth += l.below.depth() + 1
	m.disown(m.heap)
	c := m.own(l.below)
	m.tlb.forget(c.object)
	c.layer = l
	l.below.eachPageIn(l.at.Low, l.end, func(index uint64, _ *page, at, size uint64) {
		switch {
		case size < pageSize:
			c.ownPage(index, &m.pools).forget(at, size)
		case index == 0:
			c.first = nil
		default:
			*c.ownSlot(index, &m.pools) = nil
		}
	})
	return true
}

// isArray reports whether few enough of the bytes from the start of a span up to end were written, and whether
// any hold a pointer. Each pointer must be a whole element of the given size, or lie between two. A size
// of zero stands for a transfer, which allows no pointer.
func (m *MMU) isArray(c *contents, at Span, size, end uint64) (hasPointers, ok bool) {
	isUnknown := c.background == atEntry || c.background == external
	if isUnknown && (c.object.IsMadeUp() || c.object.site != nil && hasTypedScalar(c.object.site.Type)) || size == 0 && c.hidesPointers() {
		return false, false
	}
	cells, pointers, pages, splits := 0, 0, 0, false
	c.eachPageIn(at.Low, end, func(index uint64, p *page, from, count uint64) {
		if m.Work++; !p.isUniform() {
			pages++
		}
		for rest := p.inCells() & byteMask(from, count); rest != 0; cells++ {
			v, start, length := p.cellAround(uint64(bits.TrailingZeros64(rest)))
			if rest &^= byteMask(start, length); !v.IsNumber() {
				pointers++
				splits = splits || size == 0 || v.isFragment() || at.splits(size, index*pageSize+start, length)
			}
		}
	})
	return pointers > 0, !splits && cells <= mostArrayCells && pointers <= mostArrayPointers && pages <= mostArrayPages
}

// hasTypedScalar reports whether [contents.typedScalar] may find one in an object of type t.
func hasTypedScalar(t *icfg.Type) bool {
	if t == nil {
		return false
	}
	for _, f := range t.Fields {
		if hasTypedScalar(f.Type) {
			return true
		}
	}
	return t.Kind == icfg.Pointer || t.Kind == icfg.Bool || t.Kind == icfg.Array && hasTypedScalar(t.Elem)
}

// workLayer is the price of reading through one layer.
const workLayer = 30

// selectUnset reads bytes as if none of them had been written to c itself.
func (m *MMU) selectUnset(h *Heap, c *contents, at Span, size uint64) Value {
	switch l := c.layer; {
	case l != nil:
		m.Work += workLayer
		return m.selectThrough(h, l, at, size)
	case c.background == zeros:
		return Value{}
	}
	return m.bytewise(at, size, func(at Span) Value { return FromTerm(m.selectBlank(h, c, at)) })
}

func (m *MMU) bytewise(at Span, size uint64, read func(at Span) Value) Value {
	var bytes [8]Value
	for i := range size {
		bytes[i] = read(at.plus(i))
	}
	return m.join(bytes[:size])
}

// chooseLazily is Choose for values that are computed only if they may be meant.
func (m *MMU) chooseLazily(guard *term.Term, size uint64, a, b func() Value) Value {
	switch {
	case semantics.IsFalse(guard):
		return b()
	case guard.IsConst():
		return a()
	}
	return m.Choose(guard, m.under(guard, a), m.under(term.Not(guard), b), uint8(8*size))
}

func (m *MMU) selectThrough(h *Heap, l *layer, at Span, size uint64) Value {
	below := func() Value { return m.selectFrom(h, l.below, at, size) }
	// The distance from the start of the write is phase, give or take multiples of period.
	period := gcd(at.Stride, l.at.Stride)
	phase := residue(at.Low, l.at.Low, period)
	aside := period != 0 && phase >= l.length.Most && period-phase >= size
	if aside || at.Low >= l.end || at.last()+size <= l.at.Low {
		return below()
	}
	distance := term.Binary(term.OpSub, at.Offset, l.at.Offset)
	inside := term.Binary(term.OpUlt, distance, l.length.Term)
	stored := func() *term.Term { return m.Term(l.stored, uint8(8*l.length.Most)) }
	var written func() Value
	switch isWhole := size&(size-1) == 0 && (period|phase)%size == 0 && uint64(1)<<min(term.TrailingZeros(l.length.Term), 3) >= size; {
	case l.isStore() && period >= l.length.Most && phase+size <= l.length.Most:
		inside, written = sameOffset(at.plus(-phase).Offset, l.at.Offset), func() Value {
			if size == l.length.Most {
				return l.stored
			}
			return FromTerm(term.Extract(stored(), uint8(8*phase), uint8(8*size)))
		}
	case size > 1 && (l.isStore() || !isWhole):
		return m.bytewise(at, size, func(at Span) Value { return m.selectThrough(h, l, at, 1) })
	case l.isStore():
		written = func() Value {
			whole := stored()
			shift := term.Binary(term.OpMul, term.Unary(term.OpZExt, whole.Width(), term.Extract(distance, 0, 3)), term.Const(whole.Width(), 8))
			return FromTerm(term.Extract(term.Binary(term.OpLShr, whole, shift), 0, 8))
		}
	case l.filler != nil:
		written = func() Value { return m.bytewise(at, size, func(Span) Value { return FromTerm(l.filler) }) }
	default:
		from, meets := l.sourceOf(at, size)
		if !meets {
			return below()
		}
		written = func() Value { return m.selectFrom(h, l.source, from, size) }
	}
	if at.Low >= l.at.last() && at.last()+size <= l.at.Low+l.length.Least {
		return written()
	}
	return m.chooseLazily(inside, size, written, below)
}

// sourceOf returns where a copy took the bytes at a span from, if it wrote them. It reports false if it cannot have.
func (l *layer) sourceOf(at Span, size uint64) (Span, bool) {
	if l.length.Most < size || l.sourceEnd < l.from.Low+size {
		return at, false
	}
	low := l.from.Low + (at.Low - min(at.Low, l.at.last()))
	high := min(l.from.last()+min(at.last()-min(at.last(), l.at.Low), l.length.Most-size), l.sourceEnd-size)
	if l.at.Count == 1 && l.from.Count == 1 {
		if at, meets := at.within(l.at.Low, l.at.Low+(high-l.from.Low)); meets {
			return at.plus(l.from.Low - l.at.Low), true
		}
		return at, false
	}
	offset := term.Binary(term.OpAdd, term.Binary(term.OpSub, at.Offset, l.at.Offset), l.from.Offset)
	strides := at.Stride | l.at.Stride | l.from.Stride
	stride := strides & -strides
	low += (l.from.Low + at.Low - l.at.Low - low) % stride
	return spanBetween(offset, low, high, stride), low <= high
}

// sameOffset returns the condition a == b. It sees that two fields of one array differ.
func sameOffset(a, b *term.Term) *term.Term {
	split := func(t *term.Term) (*term.Term, uint64) {
		switch {
		case t.IsConst():
			return term.Const(t.Width(), 0), t.Value()
		case t.Op() == term.OpAdd && t.Arg(1).IsConst():
			return t.Arg(0), t.Arg(1).Value()
		}
		return t, 0
	}
	x, j := split(a)
	y, k := split(b)
	if j != k && bits.TrailingZeros64(j-k) < int(min(term.TrailingZeros(x), term.TrailingZeros(y))) {
		return term.Bool(false)
	}
	return term.Eq(a, b)
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// residue returns a-b modulo period, where zero stands for 2^64.
func residue(a, b, period uint64) uint64 {
	if period == 0 {
		return a - b
	}
	return (a%period + period - b%period) % period
}
