package memory

import (
	"math/bits"

	"github.com/lutra/lutra/solve/term"
)

// Span is a symbolic offset, Low + Index*Stride, on a path where Index is below
// Count.
type Span struct {
	Low, Stride, Count uint64
	Index              *term.Term
	// Offset is that sum as the program computed it. Only [MMU.ReadArray] and its like need it,
	// and only if Count is above 1.
	Offset *term.Term
}

func (s Span) is(i uint64) *term.Term { return term.Eq(s.Index, term.Const(s.Index.Width(), i)) }

func (s Span) last() uint64 { return s.Low + (s.Count-1)*s.Stride }

// point returns the span of a plain offset. Its stride is zero.
func point(offset uint64, width uint8) Span {
	return Span{Low: offset, Count: 1, Offset: term.Const(width, offset)}
}

func (m *MMU) normal(s Span) Span {
	if s.Count == 1 {
		return point(s.Low, m.space.width)
	}
	return s
}

// spanBetween describes an offset that is low plus a multiple of stride, a power of two, and at most high.
func spanBetween(offset *term.Term, low, high, stride uint64) Span {
	width := offset.Width()
	switch {
	case offset.IsConst():
		return point(min(max(offset.Value(), low), high), width)
	case high-low < stride:
		return point(low, width)
	}
	index := term.Binary(term.OpSub, offset, term.Const(width, low))
	index = term.Binary(term.OpLShr, index, term.Const(width, uint64(bits.TrailingZeros64(stride))))
	return Span{low, stride, (high-low)/stride + 1, index, offset}
}

func (s Span) plus(k uint64) Span {
	s.Low, s.Offset = s.Low+k, term.Binary(term.OpAdd, s.Offset, term.Const(s.Offset.Width(), k))
	return s
}

// countBelow returns how many of the offsets are below a bound.
func (s Span) countBelow(bound uint64) uint64 {
	switch {
	case bound <= s.Low:
		return 0
	case bound > s.last():
		return s.Count
	}
	return (bound-s.Low-1)/s.Stride + 1
}

// splits reports whether an element of some size meets the length bytes at start without being just those.
func (s Span) splits(size, start, length uint64) bool {
	first, end := s.countBelow(start-min(start, size-1)), s.countBelow(start+length)
	return first < end && (first+1 < end || s.Low+first*s.Stride != start || size != length)
}

// within returns s where its offset is known to lie between low and high, or false if it cannot.
func (s Span) within(low, high uint64) (Span, bool) {
	first, end := s.countBelow(low), s.countBelow(high+1)
	switch {
	case first >= end:
		return s, false
	case first+1 == end:
		return point(s.Low+first*s.Stride, s.Offset.Width()), true
	}
	return Span{s.Low + first*s.Stride, s.Stride, end - first, s.indexFrom(first), s.Offset}, true
}

func (s Span) indexFrom(first uint64) *term.Term {
	return term.Binary(term.OpSub, s.Index, term.Const(s.Index.Width(), first))
}
