package symbolic

import (
	"math/bits"

	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// An access at a symbolic offset becomes a term over every element that it may touch. Past
// these counts it treats its object as an array or, where it cannot, forks into windows.
const (
	readWindow  = 1024
	writeWindow = 256
	// Past fewElements elements, a write first asks whether its offset is in fact fixed.
	fewElements = 16
)

func windowOf(kind AccessKind) uint64 {
	if kind == Reads {
		return readWindow
	}
	return writeWindow
}

// spanOf returns the offsets that a checked access through p may have, at little cost. A plain
// offset is a span of one.
func (m *machine) spanOf(s *State, p memory.Value, size uint64) memory.Span {
	width := m.pointerWidth()
	offset := m.simplify(s, p.Offset(), width)
	if offset.IsPlain() {
		return memory.Span{Low: offset.Bits(), Count: 1}
	}
	t := offset.Term(width)
	low, high := s.path.Bounds(t)
	_, room := m.bounds(s, p.Object().Size())
	return strided(t, low, min(high, room-size), s.path.Bounds, m.eval(s, t))
}

// elementsOf is spanOf, with more effort to narrow a long span.
func (m *machine) elementsOf(s *State, p memory.Value, size uint64, kind AccessKind) memory.Span {
	switch at := m.spanOf(s, p, size); {
	case at.Offset == nil:
		return at
	case m.follower != nil && m.follower.pins(s, at.Offset, at.Count, kind):
		return memory.Span{Low: m.eval(s, at.Offset), Count: 1}
	case at.Count > readWindow || kind != Reads && at.Count > fewElements:
		return m.pointIfFixed(s, at)
	default:
		return at
	}
}

// pointIfFixed returns a span of one if the path allows just one of the offsets.
func (m *machine) pointIfFixed(s *State, at memory.Span) memory.Span {
	if at.Count > 1 {
		if index, ok := m.onlyValue(s, at.Index); ok {
			return memory.Span{Low: at.Low + index*at.Stride, Count: 1}
		}
	}
	return at
}

// window returns a part of a span that is short enough, and leaves the rest to a new state.
func (m *machine) window(s *State, at memory.Span, kind AccessKind) (memory.Span, bool) {
	window := windowOf(kind)
	if at.Count <= window {
		return at, true
	}
	width, index := m.pointerWidth(), m.eval(s, at.Index)
	first := index / window * window
	within, ok := m.decide(s, inRange(at.Index, first, first+window-1))
	if ok && !within {
		return at, m.giveUpUnsolved(s)
	}
	return memory.Span{
		Low: at.Low + first*at.Stride, Stride: at.Stride, Count: min(window, at.Count-first),
		Index: term.Binary(term.OpSub, at.Index, term.Const(width, first)),
	}, ok
}

// strided describes an offset that lies between low and high, and of which sample
// is one value.
func strided(offset *term.Term, low, high uint64, bounds func(*term.Term) (uint64, uint64), sample uint64) memory.Span {
	width := offset.Width()
	varying, _ := withoutConstant(offset, term.OpAdd)
	stride := uint64(1) << min(term.TrailingZeros(varying), 32)
	// The size of a struct is seldom a power of two, but it counts only if the
	// product cannot wrap.
	index, factor := withoutConstant(varying, term.OpMul)
	exact := false
	if factor > 1 && factor < 1<<30 {
		_, most := bounds(index)
		overflow, product := bits.Mul64(most, factor)
		exact = overflow == 0 && product < 1<<(width-2) || index.Op() == term.OpSExt && index.Arg(0).Width()+32 <= width
		exact = exact && high < 1<<(width-2)
	}
	if exact {
		stride = factor
	}
	low += (sample - low) % stride
	at := memory.Span{Low: low, Stride: stride, Count: (high-low)/stride + 1, Offset: offset}
	if exact {
		// offset = index*stride + c, so the element is index less (low-c)/stride.
		_, c := withoutConstant(offset, term.OpAdd)
		first := term.Signed(width, (low-c)&term.Mask(width)) / int64(stride)
		at.Index = term.Binary(term.OpSub, index, term.Const(width, uint64(first)))
		return at
	}
	at.Index = term.Binary(term.OpLShr, term.Binary(term.OpSub, offset, term.Const(width, low)), term.Const(width, uint64(bits.TrailingZeros64(stride))))
	return at
}

// withoutConstant takes t apart as an operation with a constant. If it is none, the
// constant is the one that would change nothing. A shift counts as a product.
func withoutConstant(t *term.Term, op term.Op) (*term.Term, uint64) {
	switch {
	case t.Op() == op && t.Arg(1).IsConst():
		return t.Arg(0), t.Arg(1).Value()
	case t.Op() == op && t.Arg(0).IsConst():
		return t.Arg(1), t.Arg(0).Value()
	case op == term.OpMul && t.Op() == term.OpShl && t.Arg(1).IsConst():
		return t.Arg(0), 1 << t.Arg(1).Value()
	case op == term.OpMul:
		return t, 1
	}
	return t, 0
}
