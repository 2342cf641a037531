package prune

import (
	"math/bits"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Limits on the places that one node may touch.
const (
	mostRead    = 256
	mostWritten = 32
	mostMoved   = 512
)

// read returns the shade of some bytes of an object, which hold actual.
func (g *segment) read(s *symbolic.State, o *memory.Object, offset, size uint64, actual memory.Value) shade {
	width, r := uint8(8*size), g.regions[o.ID()]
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
		if r == nil && o.Holds(0, 9) && !g.written[o.ID()] && s.Heap().Shares(g.origin.Heap(), o) {
			g.guards.keepConstant(o)
			return g.constant(actual, width)
		}
	}
	return g.unwritten(location{place: place{object: o, offset: offset}, width: width}, actual)
}

func (g *segment) liveness(o *memory.Object) *term.Term {
	if r := g.regions[o.ID()]; r != nil && r.live != nil {
		return r.live
	}
	if o.Storage() == icfg.Static {
		return term.Bool(true)
	}
	return g.words.variable(location{place: place{object: o}, aspect: asLive, width: 1})
}

func (g *segment) sizeOf(o *memory.Object) *term.Term {
	if r := g.regions[o.ID()]; r != nil && r.size != nil {
		return r.size
	}
	if o.Site() != nil && !g.varying[o.Site().Index] {
		return o.Size().Term(g.pointerWidth)
	}
	return g.words.variable(location{place: place{object: o}, aspect: asSize, width: g.pointerWidth})
}

func (g *segment) displaced(p operand, by int64) operand {
	if by != 0 && p.value.Width() == g.pointerWidth && (p.actual.IsNumber() || p.actual.Object() != nil) {
		k := uint64(by) & term.Mask(g.pointerWidth)
		p.value = term.Binary(term.OpAdd, p.value, term.Const(g.pointerWidth, k))
		p.actual = g.words.mmu.Binary(term.OpAdd, p.actual, memory.Number(k), g.pointerWidth)
	}
	return p
}

// fits returns the condition that an access through p lies within o.
func (g *segment) fits(o *memory.Object, offset *term.Term, size uint64) *term.Term {
	room, length := g.sizeOf(o), term.Const(g.pointerWidth, size)
	if offset.IsConst() && offset.Value() <= term.Mask(g.pointerWidth)-size {
		return term.Binary(term.OpUle, term.Binary(term.OpAdd, offset, length), room)
	}
	return term.And(term.Binary(term.OpUle, length, room), term.Binary(term.OpUle, offset, term.Binary(term.OpSub, room, length)))
}

// access demands what made an access succeed. It returns nil if it has failed.
func (g *segment) access(p operand, size uint64) (o *memory.Object, offset *term.Term) {
	if o = g.pinObject(p); o == nil || p.value.Width() != g.pointerWidth {
		g.guards.fail()
		return nil, nil
	}
	if offset = p.value; p.actual.IsPlainPointer() {
		offset = term.Const(g.pointerWidth, g.pin(p))
	}
	g.require(g.liveness(o))
	g.choose(g.fits(o, offset, size))
	return o, offset
}

// candidates demands that a symbolic offset be one of at most limit evenly spaced ones.
func (g *segment) candidates(s *symbolic.State, p operand, size, limit uint64) (low, stride, count uint64) {
	width := g.pointerWidth
	actual := p.actual.Term(width)
	stride = 1 << min(term.TrailingZeros(actual), 6)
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
	g.require(between(low, high, width).holds(p.value))
	g.require(term.Eq(term.And(p.value, term.Const(width, stride-1)), term.Const(width, 0)))
	count = (high-low)/stride + 1
	g.work += 100 * int64(count)
	return low, stride, count
}

func (g *segment) readNumber(s *symbolic.State, o *memory.Object, offset, size uint64, actual memory.Value) *term.Term {
	return g.numberOf(operand{shade: g.read(s, o, offset, size, actual)})
}

func (g *segment) peek(s *symbolic.State, o *memory.Object, offset, size uint64) memory.Value {
	v := g.words.mmu.Read(s.Heap(), o, offset, size)
	if g.words.mmu.TakeExposure() != nil {
		g.guards.fail()
	}
	return v
}

func (g *segment) load(s *symbolic.State, p operand, width uint8, result memory.Value) shade {
	size := uint64(width / 8)
	o, offset := g.access(p, size)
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
	return shade{value: term.Select(term.NewTable(width, elements), index)}
}

func (g *segment) store(s *symbolic.State, p, v operand) {
	size := v.size()
	o, offset := g.access(p, size)
	if o == nil {
		return
	}
	r := g.regionOf(o)
	if offset.IsConst() {
		g.write(r, offset.Value(), v.shade)
		return
	}
	low, stride, count := g.candidates(s, p, size, mostWritten)
	for i := range count {
		at := low + i*stride
		old, written := g.recall(r, at, size)
		if !written {
			old.value = g.words.variable(location{place: place{object: o, offset: at}, width: v.value.Width()})
		}
		here := term.Eq(offset, term.Const(g.pointerWidth, at))
		g.write(r, at, shade{value: term.Ite(here, g.numberOf(v), g.numberOf(operand{shade: old}))})
	}
}

// stretch pins an access of many bytes. It returns nil if it has failed.
func (g *segment) stretch(p operand, size uint64) (*memory.Object, uint64) {
	if !p.actual.IsPlainPointer() || size > term.Mask(g.pointerWidth) {
		g.guards.fail()
		return nil, 0
	}
	o, _ := g.access(p, size)
	return o, p.actual.Bits()
}

// pieces cuts bytes that a node has just written at the edges of their values.
func (g *segment) pieces(s *symbolic.State, o *memory.Object, offset, size uint64, visit func(at, size uint64, actual memory.Value)) {
	if size > mostMoved {
		g.guards.fail()
		return
	}
	g.work += 30*int64(size) + int64(offset/8)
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
	source, sourceOffset := g.stretch(from, size)
	target, offset := g.stretch(to, size)
	if source == nil || target == nil {
		return
	}
	type move struct {
		at uint64
		shade
	}
	var moves []move
	g.pieces(s, target, offset, size, func(at, size uint64, actual memory.Value) {
		moves = append(moves, move{at, g.read(s, source, sourceOffset+at-offset, size, actual)})
	})
	for _, m := range moves {
		g.write(g.regionOf(target), m.at, m.shade)
	}
}

func (g *segment) fillBytes(to operand, b *term.Term, size uint64) {
	o, offset := g.stretch(to, size)
	switch {
	case o == nil:
	case offset == 0 && o.Size() == memory.Number(size):
		g.require(term.Eq(g.sizeOf(o), term.Const(g.pointerWidth, size)))
		r := g.regionOf(o)
		r.fresh, r.fill, r.grain = true, b, 0
		clear(r.cells)
	case size > mostMoved:
		g.guards.fail()
	default:
		for i := range size {
			g.write(g.regionOf(o), offset+i, shade{value: b})
		}
	}
}
