package prove

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// byteRange is some bytes of memory, at a constant distance from a term.
type byteRange struct {
	base         *term.Term
	offset, size int64
	pointer      value // says in which objects they may lie
}

// cell is what is known of a byteRange. Memory that no cell covers holds anything. A pointer
// in a cell is always escaped, so any cell may be dropped.
type cell struct {
	byteRange
	value value
	// fills says that value is one byte, and repeats.
	fills bool
	// source is where the cell was learned, which names it from pass to pass.
	source point
}

const (
	mostCells = 128
	// wholeObject is the size of a byteRange whose extent is not known.
	wholeObject = -1
)

func rangeAt(p value, size int64) byteRange {
	address := p.bits
	if len(p.referents) == 1 && !p.unknownProvenance {
		// If it is null instead, the run ends here.
		address = term.Binary(term.OpAdd, p.referents[0].object.address, p.referents[0].offset)
	}
	at := byteRange{base: address, size: size, pointer: p}
	if address.Op() == term.OpAdd && address.Arg(1).IsConst() {
		if offset := term.Signed(address.Width(), address.Arg(1).Value()); -1<<28 < offset && offset < 1<<28 {
			at.base, at.offset = address.Arg(0), offset
		}
	}
	return at
}

func sizeOf(t *term.Term) int64 {
	if t.IsConst() && t.Value() < 1<<28 {
		return int64(t.Value())
	}
	return wholeObject
}

func (p byteRange) isBeside(q byteRange) bool {
	return p.size != wholeObject && q.size != wholeObject && term.Equal(p.base, q.base)
}

func (p byteRange) covers(q byteRange) bool {
	return p.offset <= q.offset && q.offset+q.size <= p.offset+p.size && p.isBeside(q)
}

func (p byteRange) is(q byteRange) bool { return p.size == q.size && p.covers(q) }

// hasEscaped reports whether an unknown pointer may lead to where p does.
func (a *analysis) hasEscaped(s *state, p value) bool {
	return p.unknownProvenance || slices.ContainsFunc(p.referents, func(from referent) bool {
		return s.objects[from.object].escaped || a.statics[from.object.site].addressed && !from.object.site.ReadOnly
	})
}

func (a *analysis) mayShareObject(s *state, p, q value) bool {
	return p.unknownProvenance && a.hasEscaped(s, q) || q.unknownProvenance && a.hasEscaped(s, p) ||
		slices.ContainsFunc(p.referents, func(from referent) bool {
			_, shared := q.referentIn(from.object)
			return shared
		})
}

// forget drops what a write to a byteRange may change.
func (a *analysis) forget(s *state, written byteRange) {
	var kept []cell
	for _, c := range s.cells {
		end := written.offset + written.size
		switch {
		case !c.isBeside(written):
			if !a.mayShareObject(s, c.pointer, written.pointer) {
				kept = append(kept, c)
			}
		case end <= c.offset || c.offset+c.size <= written.offset:
			kept = append(kept, c)
		case c.fills:
			before, after := c, c
			before.size = written.offset - c.offset
			after.offset, after.size = end, c.offset+c.size-end
			kept = append(kept, slices.DeleteFunc([]cell{before, after}, func(c cell) bool { return c.size <= 0 })...)
		}
	}
	s.cells = kept
}

func (s *state) learn(c cell) {
	if c.size <= 0 {
		return
	}
	if s.escape(c.value); len(s.cells) >= mostCells {
		s.cells = s.cells[1:]
	}
	s.cells = append(s.cells, c)
}

// recall returns what a byteRange of at most 8 bytes is known to hold.
func (s *state) recall(at byteRange) (value, bool) {
	for _, c := range s.cells {
		switch {
		case !c.fills && c.is(at):
			return c.value, true
		case c.fills && c.covers(at):
			width := uint8(8 * at.size)
			v := number(term.Binary(term.OpMul, resize(c.value.bits, width), term.Const(width, 0x0101010101010101)))
			v.undefined = c.value.undefined
			return v, true
		}
	}
	return value{}, false
}

func (a *analysis) load(at point, s *state, p value, width uint8) value {
	read := rangeAt(p, int64(width/8))
	if v, ok := a.constantAt(read); ok {
		return v
	}
	v, ok := s.recall(read)
	if !ok {
		v = a.unseen(read)
		s.learn(cell{byteRange: read, value: v, source: at})
	}
	return v
}

// unseen returns the contents of a byteRange that no cell covers.
func (a *analysis) unseen(at byteRange) value {
	if slices.ContainsFunc(at.pointer.referents, func(from referent) bool { return from.object.site.Storage != icfg.Static }) {
		return a.garbage(uint8(8 * at.size))
	}
	return a.foreign(uint8(8*at.size), "")
}

// constantAt reads a static object that nothing writes.
func (a *analysis) constantAt(at byteRange) (value, bool) {
	if len(at.pointer.referents) != 1 || at.pointer.unknownProvenance {
		return value{}, false
	}
	from := at.pointer.referents[0]
	site, offset := from.object.site, sizeOf(from.offset)
	if !a.isConstant(site) || offset == wholeObject || offset+at.size > site.Size {
		return value{}, false
	}
	pointerSize := int64(a.width / 8)
	for _, r := range site.Relocs {
		if r.Offset == offset && at.size == pointerSize {
			return a.address(r.Value), true
		}
		if r.Offset < offset+at.size && offset < r.Offset+pointerSize {
			return value{}, false
		}
	}
	var bits uint64
	for i := range max(0, min(at.size, int64(len(site.Init))-offset)) {
		bits |= uint64(site.Init[offset+i]) << (8 * i)
	}
	return number(term.Const(uint8(8*at.size), bits)), true
}

func (a *analysis) write(s *state, c cell) {
	s.escape(c.value)
	a.forget(s, c.byteRange)
	s.learn(c)
}

// copyMemory carries over the cells that lie within the source.
func (a *analysis) copyMemory(at point, s *state, to, from value, size *term.Term) {
	source, target := rangeAt(from, sizeOf(size)), rangeAt(to, sizeOf(size))
	var copied []cell
	for _, c := range s.cells {
		if source.covers(c.byteRange) {
			c.base, c.offset, c.pointer, c.source = target.base, c.offset-source.offset+target.offset, to, at
			copied = append(copied, c)
		}
	}
	a.forget(s, target)
	for _, c := range copied {
		s.learn(c)
	}
}

func (a *analysis) joinCells(inS *term.Term, s, t *state) []cell {
	var joined []cell
	orAnything := func(in *state, c cell) value {
		if v, ok := in.recall(c.byteRange); ok {
			return v
		}
		return a.unseen(c.byteRange)
	}
	for _, c := range slices.Concat(s.cells, t.cells) {
		same := func(other cell) bool { return other.is(c.byteRange) && other.fills == c.fills }
		// One address may have been reached through pointers of which different things are known.
		for _, other := range t.cells {
			c.pointer.unknownProvenance = c.pointer.unknownProvenance || same(other) && !other.pointer.hasReferentsOf(c.pointer)
		}
		switch {
		case len(joined) == mostCells || slices.ContainsFunc(joined, same):
		case !c.fills:
			c.value = choose(inS, orAnything(s, c), orAnything(t, c))
			joined = append(joined, c)
		case s.knows(c) && t.knows(c):
			joined = append(joined, c)
		}
	}
	return joined
}

// knows reports whether what c says holds in s.
func (s *state) knows(c cell) bool {
	if !c.fills {
		v, ok := s.recall(c.byteRange)
		return ok && v.equal(c.value)
	}
	return slices.ContainsFunc(s.cells, func(other cell) bool { return other.fills && other.covers(c.byteRange) && other.value.equal(c.value) })
}

// free is C's.
func (a *analysis) free(s *state, p value) {
	a.forget(s, rangeAt(p, wholeObject))
	for _, from := range p.referents {
		s.killIf(from.object, from.when)
	}
	if p.unknownProvenance {
		a.freeUnknown(s)
	}
}

func (a *analysis) freeUnknown(s *state) {
	for _, o := range a.objectsOf(s) {
		if s.objects[o].escaped && o.site.Storage == icfg.Heap {
			s.killIf(o, a.fresh(1))
		}
	}
}

// objectsOf lists them in a fixed order, so that a proof repeats.
func (a *analysis) objectsOf(s *state) []*object {
	var all []*object
	for o := range s.objects {
		all = append(all, o)
	}
	slices.SortFunc(all, func(o, p *object) int { return int(o.address.SoleVar().Value()) - int(p.address.SoleVar().Value()) })
	return all
}
