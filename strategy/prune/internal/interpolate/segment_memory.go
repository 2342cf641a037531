package interpolate

import (
	"math/bits"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/domain"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// Limits on the places that one node may touch.
const (
	mostRead    = 256
	mostWritten = 32
	mostMoved   = 512
)

const (
	// largestScalar is the size above which an unchanged object counts as a constant table.
	largestScalar = 8
	// mostStrideBits bounds the alignment that is demanded of a symbolic offset.
	mostStrideBits = 6
)

// read returns the value of some bytes of an object, which hold actual.
func (g *segment) read(s *symbolic.State, o *memory.Object, offset, size uint64, actual memory.Value) preValue {
	width, r := uint8(8*size), g.updates[o.ID()]
	if r != nil {
		if h, written := g.recall(r, offset, size); written {
			return h
		}
	}
	// Otherwise each way through a table would give a sum of other cells.
	if actual.IsPlain() || actual.IsPlainPointer() {
		if o.ReadOnly() {
			return g.constant(actual, width)
		}
		if r == nil && o.Holds(0, largestScalar+1) && !g.written[o.ID()] && s.Heap().Shares(g.origin.Heap(), o) {
			g.guards.keepConstant(o)
			return g.constant(actual, width)
		}
	}
	return g.unwritten(location{Place: canon.Place{Object: o, Offset: offset}, width: width}, actual)
}

func (g *segment) liveness(o *memory.Object) *term.Term {
	if r := g.updates[o.ID()]; r != nil && r.live != nil {
		return r.live
	}
	if o.Storage() == icfg.Static {
		return term.Bool(true)
	}
	return g.names.variable(location{Place: canon.Place{Object: o}, aspect: asLive, width: 1})
}

func (g *segment) sizeOf(o *memory.Object) *term.Term {
	if r := g.updates[o.ID()]; r != nil && r.size != nil {
		return r.size
	}
	if site := o.Site(); site != nil && site.Index >= 0 && !g.varying[site.Index] {
		return o.Size().Term(g.pointerWidth)
	}
	return g.names.variable(location{Place: canon.Place{Object: o}, aspect: asSize, width: g.pointerWidth})
}

func (g *segment) displaced(p operand, by int64) operand {
	if by != 0 && p.value.Width() == g.pointerWidth && (p.actual.IsNumber() || p.actual.Object() != nil) {
		k := uint64(by) & term.Mask(g.pointerWidth)
		p.value = term.Binary(term.OpAdd, p.value, term.Const(g.pointerWidth, k))
		p.actual = g.names.mmu.Binary(term.OpAdd, p.actual, memory.Number(k), g.pointerWidth)
	}
	return p
}

// access demands what made an access succeed. It returns nil if it has failed.
func (g *segment) access(p operand, mode semantics.Mode, size uint64) (o *memory.Object, offset *term.Term) {
	o = g.pinObject(p)
	if o == nil || p.value.Width() != g.pointerWidth {
		g.guards.fail()
		return nil, nil
	}
	offset = p.value
	if p.actual.IsPlainPointer() {
		offset = term.Const(g.pointerWidth, g.pin(p))
	}
	g.exclude(semantics.Obligations{}.OfObject(semantics.Subject{}, mode, g.referent(o, offset), term.Const(g.pointerWidth, size)))
	return o, offset
}

// candidates demands that a symbolic offset be one of at most limit evenly spaced ones.
func (g *segment) candidates(s *symbolic.State, p operand, size, limit uint64) (low, stride, count uint64) {
	width := g.pointerWidth
	actual := p.actual.Term(width)
	stride = 1 << min(term.TrailingZeros(actual), mostStrideBits)
	_, room := s.Path().Bounds(p.actual.Object().Size().Term(width))
	high := room - size
	if high/stride >= limit {
		var most uint64
		low, most = s.Path().Bounds(actual)
		low, high = low&^(stride-1), min(high, most)
	}
	if room < size || low > high || (high-low)/stride >= limit {
		g.guards.fail()
		return 0, 1, 0
	}
	g.require(domain.Between(low, high, width).Holds(p.value))
	g.require(term.Eq(term.And(p.value, term.Const(width, stride-1)), term.Const(width, 0)))
	count = (high-low)/stride + 1
	g.work += candidateCost * int64(count)
	return low, stride, count
}

func (g *segment) readNumber(s *symbolic.State, o *memory.Object, offset, size uint64, actual memory.Value) *term.Term {
	return g.numberOf(operand{preValue: g.read(s, o, offset, size, actual)})
}

func (g *segment) peek(s *symbolic.State, o *memory.Object, offset, size uint64) memory.Value {
	v := g.names.mmu.Read(s.Heap(), o, offset, size)
	if g.names.mmu.TakeExposure() != nil {
		g.guards.fail()
	}
	return v
}

func (g *segment) load(s *symbolic.State, p operand, width uint8, result memory.Value) preValue {
	size := uint64(width / 8)
	o, offset := g.access(p, semantics.Reads, size)
	if o != nil && offset.IsConst() {
		return g.read(s, o, offset.Value(), size, result)
	}
	if o == nil {
		return g.anything(width)
	}
	low, stride, count := g.candidates(s, p, size, mostRead)
	elements := make([]*term.Term, count)
	for i := range count {
		at := low + i*stride
		elements[i] = g.readNumber(s, o, at, size, g.peek(s, o, at, size))
	}
	if g.guards.failed {
		return g.anything(width)
	}
	index := term.Binary(term.OpSub, offset, term.Const(g.pointerWidth, low))
	index = term.Binary(term.OpLShr, index, term.Const(g.pointerWidth, uint64(bits.TrailingZeros64(stride))))
	return preValue{value: term.Select(term.NewTable(width, elements), index)}
}

// mayChange reports whether n reads, through p, an object that may change between two reads.
func (g *segment) mayChange(n *icfg.Node, p operand) bool {
	if !n.Volatile && !n.Atomic {
		return false
	}
	var site *icfg.Site
	if o := p.actual.Object(); o != nil {
		site = o.Site()
	}
	return g.x.Engine().Graph().Unseen().MayChange(site)
}

// loadChanging gives any number, and leaves any in the bytes that it read.
func (g *segment) loadChanging(p operand, width uint8) preValue {
	if o, offset := g.pinRange(p, semantics.Reads, uint64(width/8)); o != nil {
		g.write(g.updateOf(o), offset, g.anything(width))
	}
	return g.anything(width)
}

func (g *segment) store(s *symbolic.State, p, v operand) {
	size := v.size()
	o, offset := g.access(p, semantics.Writes, size)
	if o == nil {
		return
	}
	r := g.updateOf(o)
	if offset.IsConst() {
		g.write(r, offset.Value(), v.preValue)
		return
	}
	low, stride, count := g.candidates(s, p, size, mostWritten)
	for i := range count {
		at := low + i*stride
		old, written := g.recall(r, at, size)
		if !written {
			old.value = g.names.variable(location{Place: canon.Place{Object: o, Offset: at}, width: v.value.Width()})
		}
		here := term.Eq(offset, term.Const(g.pointerWidth, at))
		g.write(r, at, preValue{value: term.Ite(here, g.numberOf(v), g.numberOf(operand{preValue: old}))})
	}
}

// pinRange pins an access of many bytes. It returns nil if it has failed.
func (g *segment) pinRange(p operand, mode semantics.Mode, size uint64) (*memory.Object, uint64) {
	if !p.actual.IsPlainPointer() || size > term.Mask(g.pointerWidth) {
		g.guards.fail()
		return nil, 0
	}
	o, _ := g.access(p, mode, size)
	return o, p.actual.Bits()
}

// pieces cuts bytes that a node has just written at the edges of their values.
func (g *segment) pieces(s *symbolic.State, o *memory.Object, offset, size uint64, visit func(at, size uint64, actual memory.Value)) {
	if size > mostMoved {
		g.guards.fail()
		return
	}
	g.work += movedByteCost*int64(size) + int64(offset/skippedBytesPerCost)
	s.Heap().Runs(o, offset+size, func(run memory.Run) {
		at, end := max(run.Offset, offset), run.Offset+run.Size
		if run.Kind == memory.CellRun && at == run.Offset && end <= offset+size {
			visit(at, run.Size, run.Value)
			return
		}
		for end = min(end, offset+size); at < end; {
			piece := uint64(1)
			if at%4 == 0 && end-at >= 4 {
				piece = 4
			}
			visit(at, piece, g.peek(s, o, at, piece))
			at += piece
		}
	})
}

func (g *segment) copyBytes(s *symbolic.State, to, from operand, size uint64) {
	source, sourceOffset := g.pinRange(from, semantics.Reads, size)
	target, offset := g.pinRange(to, semantics.Writes, size)
	if source == nil || target == nil {
		return
	}
	type move struct {
		at uint64
		preValue
	}
	var moves []move
	g.pieces(s, target, offset, size, func(at, size uint64, actual memory.Value) {
		moves = append(moves, move{at, g.read(s, source, sourceOffset+at-offset, size, actual)})
	})
	for _, m := range moves {
		g.write(g.updateOf(target), m.at, m.preValue)
	}
}

func (g *segment) fillBytes(to operand, b *term.Term, size uint64) {
	o, offset := g.pinRange(to, semantics.Writes, size)
	switch {
	case o == nil:
	case offset == 0 && o.Size() == memory.Number(size):
		g.require(term.Eq(g.sizeOf(o), term.Const(g.pointerWidth, size)))
		r := g.updateOf(o)
		r.fresh, r.fill, r.grain = true, b, 0
		clear(r.cells)
	case size > mostMoved:
		g.guards.fail()
	default:
		for i := range size {
			g.write(g.updateOf(o), offset+i, preValue{value: b})
		}
	}
}
