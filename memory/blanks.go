package memory

// This file reads bytes that were never written at symbolic offsets, by Ackermann's reduction. In a large
// object such a read is a new variable, unless its offset equals that of an earlier read on the path.
//
// The variable is named by the object and by the term of the offset, so it stands for the same byte
// wherever it appears. A read that is left out of the record therefore allows more runs and never
// fewer: that may cost a proof, but cannot make one wrong.

import (
	"slices"

	"github.com/lutra/lutra/solve/term"
)

const (
	// largestTabulated is the size up to which an object is read through a table of all its variables.
	largestTabulated = 1024
	// Plain offsets are noted in blocks of blankBlock bytes, and in at most mostBlankRanges ranges.
	blankBlock      = 8
	mostBlankRanges = 64
)

// blankRead is a read of one byte at a symbolic offset, or else of those from low up to end at plain ones.
type blankRead struct {
	offset, variable *term.Term
	low, end         uint64
}

// blankReads is a persistent binary trie of the reads of each object, by its name.
type blankReads struct {
	object       *Object
	background   background
	all          []blankRead // oldest first; the oldest that matches gives a byte its value
	symbolic     int         // how many have an offset
	hasForgotten bool        // some at plain offsets did not fit
	below        [2]*blankReads
}

func (r *blankReads) of(o *Object) *blankReads {
	for key := o.id; r != nil && r.object.id != o.id; key >>= 1 {
		r = r.below[key&1]
	}
	return r
}

func (r *blankReads) isIncomplete() bool { return r != nil && r.hasForgotten }

func (r *blankReads) hasSymbolic() bool { return r != nil && r.symbolic > 0 }

// with returns a trie in which change has been applied to a copy of the entry for c.
func (r *blankReads) with(c *contents, key uint64, change func(*blankReads)) *blankReads {
	copied := blankReads{object: c.object, background: c.background}
	if r != nil {
		copied = *r
	}
	if copied.object.id == c.object.id {
		change(&copied)
	} else {
		copied.below[key&1] = copied.below[key&1].with(c, key>>1, change)
	}
	return &copied
}

func (o *Object) isTabulated() bool { return o.size.IsPlain() && o.size.bits <= largestTabulated }

func (m *MMU) note(h *Heap, c *contents, change func(*blankReads)) {
	if m.NotesBlanks && h == m.heap {
		h.reads = h.reads.with(c, c.object.id, change)
		m.shared.reads = h.reads
	}
}

// blankByte returns the byte at a plain offset of a large object, whose own variable is v.
func (m *MMU) blankByte(h *Heap, c *contents, offset uint64, v *term.Term) *term.Term {
	known := h.reads.of(c.object)
	var earlier []blankRead
	if known != nil {
		earlier = known.all
	}
	if i := slices.IndexFunc(earlier, func(r blankRead) bool { return r.low <= offset && offset < r.end }); i >= 0 {
		earlier = earlier[:i]
	} else if !known.isIncomplete() {
		m.note(h, c, func(r *blankReads) { r.addBlock(offset - offset%blankBlock) })
	}
	for _, r := range slices.Backward(earlier) {
		if r.offset != nil {
			m.Work += workLayer
			v = term.Ite(sameOffset(r.offset, term.Const(m.space.width, offset)), r.variable, v)
		}
	}
	return v
}

func (r *blankReads) addBlock(low uint64) {
	end := low + blankBlock
	for i := len(r.all) - 1; i >= 0 && r.all[i].offset == nil; i-- {
		if old := r.all[i]; old.end == low || old.low == end {
			r.all = slices.Clone(r.all)
			r.all[i] = blankRead{low: min(old.low, low), end: max(old.end, end)}
			return
		}
	}
	if r.hasForgotten = len(r.all)-r.symbolic >= mostBlankRanges+r.symbolic; !r.hasForgotten {
		r.all = append(slices.Clip(r.all), blankRead{low: low, end: end})
	}
}

// selectBlank returns the byte at a span of the background of c.
func (m *MMU) selectBlank(h *Heap, c *contents, at Span) *term.Term {
	if at.Count == 1 {
		return m.unknownByte(h, c, at.Low)
	}
	if c.object.isTabulated() {
		return m.selectVariable(c, at)
	}
	v := Variable(c.origin(), Derive(c.object.id, 2, at.Offset.Hash()), 8)
	var earlier []blankRead
	if known := h.reads.of(c.object); known != nil {
		earlier = known.all
	}
	if i := slices.IndexFunc(earlier, func(r blankRead) bool { return r.offset != nil && term.Equal(r.variable, v) }); i >= 0 {
		earlier = earlier[:i]
	} else {
		m.note(h, c, func(r *blankReads) {
			r.all, r.symbolic = append(slices.Clip(r.all), blankRead{offset: at.Offset, variable: v}), r.symbolic+1
		})
	}
	for _, r := range slices.Backward(earlier) {
		m.Work += workLayer
		if r.offset != nil {
			v = term.Ite(sameOffset(r.offset, at.Offset), r.variable, v)
		} else if there, meets := at.within(r.low, r.end-1); meets {
			distance := term.Binary(term.OpSub, at.Offset, term.Const(m.space.width, r.low))
			v = term.Ite(term.Binary(term.OpUlt, distance, term.Const(m.space.width, r.end-r.low)), m.selectVariable(c, there), v)
		}
	}
	return v
}

// selectVariable chooses among the variables that stand for the bytes at a span.
func (m *MMU) selectVariable(c *contents, at Span) *term.Term {
	if at.Count == 1 {
		return c.variable(at.Low)
	}
	m.Work += workLayer * int64(at.Count)
	variables := make([]*term.Term, at.Count)
	for i := range at.Count {
		variables[i] = c.variable(at.Low + i*at.Stride)
	}
	return term.Select(term.NewTable(8, variables), at.Index)
}

// BlankValues returns, by id, the values that a model gives to those variables of [Heap.Blank] whose bytes
// were first read at a symbolic offset. They take the place of what it gives to the variables themselves.
func (h *Heap) BlankValues(model func(*term.Term) uint64) map[uint64]uint64 {
	values := map[uint64]uint64{}
	var visit func(r *blankReads)
	visit = func(r *blankReads) {
		if r == nil {
			return
		}
		c := contents{object: r.object, background: r.background}
		for i, read := range slices.Backward(r.all) {
			if read.offset == nil {
				continue
			}
			at := model(read.offset)
			if !slices.ContainsFunc(r.all[:i], func(r blankRead) bool { return r.low <= at && at < r.end }) {
				values[c.variable(at).Value()] = model(read.variable)
			}
		}
		visit(r.below[0])
		visit(r.below[1])
	}
	visit(h.reads)
	return values
}
