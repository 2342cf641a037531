package memory

import "github.com/lutra/lutra/solve/term"

// tableKey names a table that was read from contents which no heap may change.
type tableKey struct {
	contents                 *contents
	low, stride, count, size uint64
}

const mostTables = 256

// ReadAt is like Read at a symbolic offset. It takes time in proportion to Count.
func (m *MMU) ReadAt(h *Heap, o *Object, at Span, size uint64) Value {
	c, width := h.contents(o), uint8(8*size)
	key := tableKey{c, at.Low, at.Stride, at.Count, size}
	if table := m.tables[key]; table != nil {
		return FromTerm(term.Select(table, at.Index))
	}
	values := make([]Value, at.Count)
	plain, numbers := true, true
	for i := range at.Count {
		v := m.readIf(h, c, at, i, size)
		values[i], plain, numbers = v, plain && v.IsPlain(), numbers && v.IsNumber()
	}
	if !numbers {
		return m.chooseAmong(at.Index, 0, values, width)
	}
	table := tableOf(values, width, plain)
	if plain && (c.owner != h.owner || h.owner == 0) {
		if m.tables == nil || len(m.tables) == mostTables {
			m.tables = map[tableKey]*term.Table{}
		}
		m.tables[key] = table
	}
	return FromTerm(term.Select(table, at.Index))
}

// readIf reads element i of a span. An address that it exposes is exposed only if
// that element is the one meant.
func (m *MMU) readIf(h *Heap, c *contents, at Span, i, size uint64) Value {
	before := m.TakeExposure()
	v := m.read(h, c, at.Low+i*at.Stride, size)
	if m.exposure != nil {
		m.exposure = term.And(m.exposure, at.is(i))
	}
	m.expose(before)
	return v
}

func tableOf(values []Value, width uint8, plain bool) *term.Table {
	if plain {
		words := make([]uint64, len(values))
		for i, v := range values {
			words[i] = v.bits
		}
		return term.NewConstTable(width, words)
	}
	terms := make([]*term.Term, len(values))
	for i, v := range values {
		terms[i] = v.Term(width)
	}
	return term.NewTable(width, terms)
}

// chooseAmong returns values[index-first], by halves, so that guards stay shallow.
func (m *MMU) chooseAmong(index *term.Term, first uint64, values []Value, width uint8) Value {
	if len(values) == 1 {
		return values[0]
	}
	half := uint64(len(values) / 2)
	lower := term.Binary(term.OpUlt, index, term.Const(index.Width(), first+half))
	low := m.under(lower, func() Value { return m.chooseAmong(index, first, values[:half], width) })
	high := m.under(term.Not(lower), func() Value { return m.chooseAmong(index, first+half, values[half:], width) })
	return m.Choose(lower, low, high, width)
}

// WriteAt is like Write at a symbolic offset. It takes time in proportion to Count.
func (m *MMU) WriteAt(o *Object, at Span, size uint64, v Value) {
	for i := range at.Count {
		m.WriteIf(at.is(i), o, at.Low+i*at.Stride, size, v)
	}
}

// WriteIf is like Write where guard holds, and changes nothing where it does not.
func (m *MMU) WriteIf(guard *term.Term, o *Object, offset, size uint64, v Value) {
	m.Write(o, offset, size, m.Choose(guard, v, m.Read(m.heap, o, offset, size), uint8(8*size)))
}
