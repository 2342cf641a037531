package symbolic

import (
	"fmt"

	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// smallTransfer is the most bytes that a copy or a fill moves without a fork when
// its length or an offset is symbolic.
const smallTransfer = 64

func (x *Search) withinLimit(s *State, size uint64) bool {
	x.effort += int64(min(size, maxTransfer) / 8)
	return size <= maxTransfer || x.giveUp(s, Bound, fmt.Sprintf("%d bytes are moved at once, and the limit is %d MiB", size, maxTransfer>>20))
}

// movesAny settles whether a transfer is empty, unless its pointers are such that
// it does not matter. It returns the condition that the transfer is not.
func (x *Search) movesAny(s *State, size memory.Value, pointers ...memory.Value) (*term.Term, bool) {
	some := x.isNonZero(size, x.pointerWidth())
	for _, p := range pointers {
		if o := p.Object(); !p.IsPlainPointer() || !s.heap.IsLive(o) || s.intercepted {
			holds, ok := x.decide(s, some)
			return term.Bool(holds), ok
		}
	}
	return some, true
}

func isFalse(t *term.Term) bool { return t.IsConst() && t.Value() == 0 }

func (x *Search) copyMemory(s *State, to, from, size memory.Value) bool {
	size = x.simplify(s, size, x.pointerWidth())
	some, ok := x.movesAny(s, size, to, from)
	if !ok || isFalse(some) {
		return ok
	}
	if from, ok = x.based(s, from); !ok || !x.check(s, some, Reads, from, size) {
		return false
	}
	if to, ok = x.based(s, to); !ok || !x.check(s, some, Writes, to, size) {
		return false
	}
	// Bytes that move only for some inputs could not keep a pointer whole.
	holdsPointers := false
	if !size.IsPlain() {
		s.heap.Cells(from.Object(), func(_, _ uint64, v memory.Value) { holdsPointers = holdsPointers || !v.IsNumber() })
	}
	size, most, ok := x.limitLength(s, size, holdsPointers, to, from)
	if !ok || most == 0 {
		return ok
	}
	source, ok := x.transferStart(s, from, size, most, Reads)
	if !ok {
		return false
	}
	target, ok := x.transferStart(s, to, size, most, Writes)
	if !ok || !x.withinLimit(s, most) {
		return false
	}
	if size.IsPlain() && source.Count == 1 && target.Count == 1 {
		x.mmu.Copy(to.Object(), target.Low, &s.heap, from.Object(), source.Low, most)
		x.changed(s, Access{Writes, to.Object(), target.Low, most})
		return true
	}
	piece := uint64(1)
	if word := uint64(x.pointerWidth() / 8); size.IsPlain() {
		for all := source.Low | source.Stride | target.Low | target.Stride | most; piece < word && all&piece == 0; {
			piece *= 2
		}
	}
	pieces := make([]memory.Value, most/piece)
	for i := range pieces {
		pieces[i] = x.readElement(s, from.Object(), source, piece)
		source.Low += piece
	}
	x.writePieces(s, to.Object(), target, size, piece, pieces)
	return true
}

func (x *Search) fillMemory(s *State, to, v, size memory.Value) bool {
	size = x.simplify(s, size, x.pointerWidth())
	some, ok := x.movesAny(s, size, to)
	if !ok || isFalse(some) {
		return ok
	}
	if to, ok = x.based(s, to); !ok || !x.check(s, some, Writes, to, size) {
		return false
	}
	o := to.Object()
	if v == memory.Number(0) && to.Offset() == v && size.Equal(o.Size()) && (!size.IsPlain() || size.Bits() > smallTransfer) && !o.ReadOnly() {
		x.mmu.Zero(o)
		_, room := x.bounds(s, size)
		x.changed(s, Access{Writes, o, 0, room})
		return true
	}
	size, most, ok := x.limitLength(s, size, false, to)
	if !ok || most == 0 {
		return ok
	}
	target, ok := x.transferStart(s, to, size, most, Writes)
	if !ok || !x.withinLimit(s, most) {
		return false
	}
	if size.IsPlain() && target.Count == 1 {
		if !v.IsPlain() && most > maxInput {
			return x.giveUp(s, Bound, "more than 1 MiB is filled with a symbolic byte")
		}
		x.mmu.Fill(o, target.Low, most, v)
		x.changed(s, Access{Writes, o, target.Low, most})
		return true
	}
	pieces := make([]memory.Value, most)
	for i := range pieces {
		pieces[i] = v
	}
	x.writePieces(s, o, target, size, 1, pieces)
	return true
}

// limitLength leaves a checked length symbolic only if it is small, and returns the
// most that it may be. Other lengths get a path each, the shorter ones first.
func (x *Search) limitLength(s *State, size memory.Value, mustSplit bool, pointers ...memory.Value) (memory.Value, uint64, bool) {
	width := x.pointerWidth()
	if size = x.simplify(s, size, width); size.IsPlain() {
		return size, size.Bits(), true
	}
	_, most := x.bounds(s, size)
	for _, p := range pointers {
		low, _ := x.bounds(s, p.Offset())
		_, room := x.bounds(s, p.Object().Size())
		most = min(most, room-min(low, room))
	}
	t := size.Term(width)
	if sample := x.eval(s, t); !x.mayHold(s, term.Not(term.Eq(t, term.Const(width, sample)))) {
		return memory.Number(sample), sample, true
	}
	for limit := uint64(smallTransfer); limit < most; limit *= 4 {
		if limit > maxTransfer {
			return size, 0, x.withinLimit(s, x.eval(s, t))
		}
		within, ok := x.decide(s, inRange(t, 0, limit))
		if !ok {
			return size, 0, false
		}
		if within {
			most = limit
		}
	}
	if most <= smallTransfer && !mustSplit {
		return size, most, true
	}
	length, ok := x.split(s, size, width)
	return memory.Number(length), length, ok
}

// transferStart returns where a transfer starts. Its offset stays symbolic only if
// that costs little.
func (x *Search) transferStart(s *State, p, size memory.Value, most uint64, kind AccessKind) (memory.Span, bool) {
	if size.IsPlain() && most <= smallTransfer {
		return x.elementsOf(s, p, most, kind)
	}
	offset, ok := x.split(s, p.Offset(), x.pointerWidth())
	return memory.Span{Low: offset, Count: 1}, ok
}

// writePieces writes those of the pieces that lie within size.
func (x *Search) writePieces(s *State, o *memory.Object, at memory.Span, size memory.Value, piece uint64, pieces []memory.Value) {
	width := x.pointerWidth()
	least, _ := x.bounds(s, size)
	for i, v := range pieces {
		if done := uint64(i) * piece; done < least {
			x.write(s, o, at, piece, v)
		} else {
			x.mmu.WriteIf(term.Binary(term.OpUlt, term.Const(width, done), size.Term(width)), o, at.Low, piece, v)
			x.changed(s, Access{Updates, o, at.Low, piece})
		}
		at.Low += piece
	}
}
