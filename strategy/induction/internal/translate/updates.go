package translate

// This file is the contents of the objects that have no cells. Within a step they are exact: a read
// chooses among the writes before it, and reads of what the step began with agree where their offsets
// do (Ackermann's reduction). The next step knows nothing of them.
//
// A region is translated in an order that every run keeps to, and each write has the condition of the
// runs that make it. So one list of writes serves all the states of a region.

import (
	"math/bits"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Limits past which contents are forgotten, and may be anything.
const (
	mostUpdates    = 128  // of one object
	mostRemembered = 256  // unknown bytes of one object, or bytes that a copy takes from cells
	mostConsulted  = 2048 // updates, for one read
)

// contents gives the byte at an offset, to a read by the runs of a machine.
type contents func(reader *machine, offset *term.Term) *term.Term

// update is a write of length bytes at offset, by the runs in which all the conditions hold.
type update struct {
	conditions     []*term.Term
	offset, length *term.Term
	bytes          contents
	// stored is the value, if the write is of a single one.
	stored *value
}

// history is the writes to an object, oldest first, and what it held before them.
type history struct {
	first   contents
	updates []update
}

func (m *machine) historyOf(o *object) history {
	if _, ok := m.histories[o]; !ok {
		first := anyBytes()
		if site := o.site; m.from.head == nil && o.storage == icfg.Static && site != nil && !site.Undefined && len(site.Init)+len(site.Relocs) == 0 {
			first = repeated(term.Const(8, 0))
		}
		m.histories[o] = history{first: first}
	}
	return m.histories[o]
}

func repeated(b *term.Term) contents { return func(*machine, *term.Term) *term.Term { return b } }

// anyBytes returns new unknown contents.
func anyBytes() contents {
	var offsets, values []*term.Term
	return func(reader *machine, offset *term.Term) *term.Term {
		reader.count(len(offsets) / fanout)
		if i := slices.IndexFunc(offsets, func(at *term.Term) bool { return term.Equal(at, offset) }); i >= 0 {
			return values[i]
		}
		b := reader.unknown(8)
		if len(offsets) < mostRemembered {
			for i, at := range offsets {
				b = term.Ite(term.Eq(offset, at), values[i], b)
			}
			offsets, values = append(offsets, offset), append(values, b)
		}
		return b
	}
}

// record adds a write that the runs of m make where when holds.
func (m *machine) record(o *object, when *term.Term, u update) {
	h := m.historyOf(o)
	if len(h.updates) == mostUpdates {
		h = history{first: anyBytes()}
	}
	u.conditions = append(m.Conjuncts(), when)
	m.count(len(u.conditions) / fanout)
	m.histories[o] = history{h.first, append(h.updates, u)}
}

func (m *machine) recordStore(o *object, when, offset *term.Term, v *value) {
	number, width := m.expose(v), v.bits.Width()
	m.record(o, when, update{offset: offset, length: m.word(uint64(width / 8)), stored: v, bytes: func(_ *machine, at *term.Term) *term.Term {
		b := term.Extract(number, 0, 8)
		for low := uint8(8); low < width; low += 8 {
			b = term.Ite(term.Eq(at, term.Binary(term.OpAdd, offset, m.word(uint64(low/8)))), term.Extract(number, low, 8), b)
		}
		return b
	}})
}

// leaveDangling takes o from the pointers that untracked objects hold, in the runs of m.
func (m *machine) leaveDangling(o *object) {
	for _, h := range m.histories {
		m.count(len(h.updates) / fanout)
		for i, u := range h.updates {
			if v := u.stored; v != nil && !semantics.IsFalse(v.pointsTo(o)) {
				h.updates[i].stored = choose(term.And(m.Term(), v.pointsTo(o)), pointer(m.dangling, v.bits), v)
			}
		}
	}
}

// recordRange records a write of some bytes at p, whose contents count from p.
func (m *machine) recordRange(p *value, length *term.Term, bytes contents) {
	for _, r := range p.referents {
		m.record(r.object, r.when, update{offset: p.bits, length: length, bytes: func(reader *machine, at *term.Term) *term.Term {
			return bytes(reader, term.Binary(term.OpSub, at, p.bits))
		}})
	}
}

// contentsAt returns the bytes from p on as they are now, whatever is written later.
func (m *machine) contentsAt(n *icfg.Node, p *value) contents {
	all := make([]contents, len(p.referents))
	for i, r := range p.referents {
		all[i] = m.contentsOf(n, r.object)
	}
	return func(reader *machine, at *term.Term) *term.Term {
		b := term.Const(8, 0)
		for i, r := range p.referents {
			b = term.Ite(r.when, all[i](reader, term.Binary(term.OpAdd, p.bits, at)), b)
		}
		return b
	}
}

func (m *machine) contentsOf(n *icfg.Node, o *object) contents {
	_, size := term.Range(m.sizeOf(o))
	switch {
	case m.mayChange(n, o), !o.untracked && size > mostRemembered:
		return anyBytes()
	case o.untracked:
		h := m.historyOf(o)
		return func(reader *machine, at *term.Term) *term.Term { return reader.expose(reader.recall(h, at, 8)) }
	}
	bytes := make([]*term.Term, size)
	for at := range bytes {
		bytes[at] = m.expose(m.loadAt(o, uint64(at), 8))
	}
	return func(reader *machine, offset *term.Term) *term.Term {
		reader.count(len(bytes))
		b := term.Const(8, 0)
		for at, other := range bytes {
			b = term.Ite(term.Eq(offset, reader.word(uint64(at))), other, b)
		}
		return b
	}
}

// loadUntracked reads an object that has no cells.
func (m *machine) loadUntracked(o *object, offset *term.Term, width uint8) *value {
	m.consulted = 0
	v := m.recall(m.historyOf(o), offset, width)
	m.count(m.consulted)
	return v
}

// recall reads at an offset after the writes of h.
func (m *machine) recall(h history, offset *term.Term, width uint8) *value {
	length := uint64(width / 8)
	for i, u := range slices.Backward(h.updates) {
		if m.consulted++; m.consulted > mostConsulted {
			return number(m.unknown(width))
		}
		overlaps := term.Binary(term.OpUlt, term.Binary(term.OpSub, offset, u.offset), u.length)
		if length > 1 {
			overlaps = term.Or(overlaps, term.Binary(term.OpUlt, term.Binary(term.OpSub, u.offset, offset), m.word(length)))
		}
		if semantics.IsFalse(overlaps) {
			continue
		}
		var written *value
		switch {
		case u.stored != nil && u.stored.bits.Width() == width && areAligned(offset, u.offset, length):
			written, overlaps = u.stored, term.Eq(offset, u.offset)
		case length > 1:
			return m.recallBytes(history{h.first, h.updates[:i+1]}, offset, length)
		default:
			written = number(u.bytes(m, offset))
		}
		if overlaps = term.And(overlaps, m.beyondOwn(u.conditions)); isAlways(overlaps) {
			return written
		}
		return choose(overlaps, written, m.recall(history{h.first, h.updates[:i]}, offset, width))
	}
	if length > 1 {
		return m.recallBytes(history{first: h.first}, offset, length)
	}
	return number(h.first(m, offset))
}

func (m *machine) recallBytes(h history, offset *term.Term, length uint64) *value {
	all := m.expose(m.recall(h, offset, 8))
	for at := uint64(1); at < length; at++ {
		all = term.Concat(m.expose(m.recall(h, term.Binary(term.OpAdd, offset, m.word(at)), 8)), all)
	}
	return number(all)
}

// areAligned reports whether two accesses of a length can overlap only by being at the same offset.
func areAligned(x, y *term.Term, length uint64) bool {
	return term.Equal(x, y) || bits.OnesCount64(length) == 1 && int(min(term.TrailingZeros(x), term.TrailingZeros(y))) >= bits.TrailingZeros64(length)
}

// beyondOwn returns the conjunction of some conditions, without the first ones that m has assumed too.
func (m *machine) beyondOwn(conditions []*term.Term) *term.Term {
	own := m.Conjuncts()
	m.consulted += len(own) / fanout
	for len(own) > 0 && len(conditions) > 0 && own[0] == conditions[0] {
		own, conditions = own[1:], conditions[1:]
	}
	all := always
	for _, c := range conditions {
		all = term.And(all, c)
	}
	return all
}
