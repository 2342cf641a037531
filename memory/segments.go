package memory

import (
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// segment is the elements of a span from first up to the next segment's. They are those of a table,
// or all one value, or unset if it has neither.
type segment struct {
	first     uint64
	table     *term.Table
	value     Value
	isUniform bool
}

func (s segment) isUnset() bool { return s.table == nil && !s.isUniform }

// segmentCache holds the segments of contents that no heap may change.
type segmentCache struct {
	known    map[tableKey][]segment
	elements int
}

const (
	mostCachedElements = 1 << 21
	// longRun is the least number of equal elements that get a segment to themselves.
	longRun = 64
	// workElement is the price of reading one element.
	workElement = 2
)

func keyOf(c *contents, at Span, size uint64) tableKey {
	return tableKey{c, at.Low, at.Stride, at.Count, size}
}

// selectFrom reads at a span. Unless that is a point, no heap may be the owner of c.
func (m *MMU) selectFrom(h *Heap, c *contents, at Span, size uint64) Value {
	if at.Count == 1 {
		return m.read(h, c, at.Low, size)
	}
	all := m.segmentsOf(h, c, at, size)
	var unset Value
	var exposure *term.Term
	if slices.ContainsFunc(all, segment.isUnset) {
		before := m.TakeExposure()
		unset = m.selectUnset(h, c, at, size)
		exposure, m.exposure = m.exposure, before
	}
	var among func(all []segment) Value
	among = func(all []segment) Value {
		switch s, half := all[0], len(all)/2; {
		case half > 0:
			m.Work += workLayer
			lower := term.Binary(term.OpUlt, at.Index, term.Const(at.Index.Width(), all[half].first))
			return m.chooseLazily(lower, size, func() Value { return among(all[:half]) }, func() Value { return among(all[half:]) })
		case s.table != nil:
			return FromTerm(term.Select(s.table, at.indexFrom(s.first)))
		case s.isUniform:
			return s.value
		}
		m.expose(exposure)
		return unset
	}
	return among(all)
}

// segmentsOf compresses the elements of a span to ranges, in time that depends on the pages that were written.
func (m *MMU) segmentsOf(h *Heap, c *contents, at Span, size uint64) []segment {
	key := keyOf(c, at, size)
	if all := m.segments.known[key]; all != nil {
		return all
	}
	b, isLasting := segmenter{width: uint8(8 * size)}, true
	gap := func(end uint64) {
		if c.blank() == zeroPage {
			b.add(Value{}, end-b.count)
		} else {
			b.skip(end - b.count)
		}
	}
	c.eachPageIn(at.Low, at.last()+size, func(index uint64, p *page, _, _ uint64) {
		start := index * pageSize
		gap(max(b.count, at.countBelow(start-min(start, size-1))))
		for end := at.countBelow(start + pageSize); b.count < end; m.Work += workElement {
			offset := at.Low + b.count*at.Stride
			unset := c.unsetAmong(p, start, offset, size)
			switch whole := at.countBelow(start + pageSize - size + 1); {
			case unset == size:
				b.skip(1)
			case offset >= start && offset-start < at.Stride+size && b.count < whole && p.isUniform():
				b.add(Number(p.number(0, size)), whole-b.count)
			default:
				// What an unset byte reads as depends on the earlier reads of the path, and each read must tell of its exposure.
				before := m.TakeExposure()
				v := m.readIf(h, c, at, b.count, size)
				isLasting = isLasting && unset == 0 && m.exposure == nil
				m.expose(before)
				b.add(v, 1)
			}
		}
	})
	gap(at.Count)
	b.flush()
	if isLasting {
		if m.segments.known == nil || m.segments.elements > mostCachedElements {
			m.segments = segmentCache{known: map[tableKey][]segment{}}
		}
		m.segments.known[key] = b.segments
		m.segments.elements += b.elements + mostCachedElements/mostTables/16
	}
	return b.segments
}

// unsetAmong counts the unset bytes of an element that meets p, the page at start.
func (c *contents) unsetAmong(p *page, start, offset, size uint64) (count uint64) {
	if p.unset == 0 && offset >= start && offset+size <= start+pageSize {
		return 0
	}
	for at := offset; at < offset+size; at++ {
		count += c.page(at/pageSize).unset >> (at % pageSize) & 1
	}
	return count
}

// segmenter gathers elements, in order, into segments.
type segmenter struct {
	width    uint8
	segments []segment
	count    uint64 // of the elements so far
	elements int    // in tables

	// The last elements are those of mixed, and then repeated so many times.
	mixed    []Value
	repeated Value
	times    uint64
}

func (b *segmenter) add(v Value, times uint64) {
	if times > 0 && v != b.repeated {
		b.endRun()
		b.repeated = v
	}
	b.times, b.count = b.times+times, b.count+times
}

func (b *segmenter) skip(count uint64) {
	if count == 0 {
		return
	}
	b.flush()
	if last := len(b.segments) - 1; last < 0 || !b.segments[last].isUnset() {
		b.segments = append(b.segments, segment{first: b.count})
	}
	b.count += count
}

func (b *segmenter) endRun() {
	if b.times >= longRun || b.times > 0 && !b.repeated.IsNumber() {
		b.endTable()
		b.segments, b.times = append(b.segments, segment{first: b.count - b.times, value: b.repeated, isUniform: true}), 0
	}
	for ; b.times > 0; b.times-- {
		b.mixed = append(b.mixed, b.repeated)
	}
}

func (b *segmenter) endTable() {
	s := segment{first: b.count - b.times - uint64(len(b.mixed))}
	switch len(b.mixed) {
	case 0:
		return
	case 1:
		s.value, s.isUniform = b.mixed[0], true
	default:
		s.table = tableOf(b.mixed, b.width, !slices.ContainsFunc(b.mixed, func(v Value) bool { return !v.IsPlain() }))
	}
	b.segments, b.elements, b.mixed = append(b.segments, s), b.elements+len(b.mixed), b.mixed[:0]
}

func (b *segmenter) flush() {
	b.endRun()
	b.endTable()
}
