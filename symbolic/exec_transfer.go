package symbolic

import (
	"fmt"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// smallTransfer is the most bytes that a copy or a fill moves one by one when its length or an
// offset is symbolic.
const smallTransfer = 64

func (m *machine) withinLimit(s *State, size uint64) bool {
	m.effort += int64(min(size, maxTransfer) / 8)
	return size <= maxTransfer || m.giveUp(s, Bound, fmt.Sprintf("%d bytes are moved at once, and the limit is %d MiB", size, maxTransfer>>20))
}

// movesAny settles whether a transfer is empty, unless its pointers are such that
// it does not matter. It returns the condition that the transfer is not.
func (m *machine) movesAny(s *State, size memory.Value, pointers ...memory.Value) (*term.Term, bool) {
	some := m.isNonZero(size, m.pointerWidth())
	for _, p := range pointers {
		if o := p.Object(); !p.IsPlainPointer() || !s.heap.IsLive(o) || s.intercepted {
			holds, ok := m.decide(s, some)
			return term.Bool(holds), ok
		}
	}
	return some, true
}

// checked returns one pointer of a transfer with its object, in the runs that do not fault.
func (m *machine) checked(s *State, some *term.Term, mode semantics.Mode, p, size memory.Value) (memory.Value, bool) {
	u := m.useOf(mode)
	p, ok := m.based(s, u, p)
	return p, ok && m.check(s, some, u, p, size)
}

func (m *machine) copyMemory(s *State, to, from, size memory.Value) bool {
	size = m.simplify(s, size, m.pointerWidth())
	some, ok := m.movesAny(s, size, to, from)
	if !ok || semantics.IsFalse(some) {
		return ok
	}
	from, ok = m.checked(s, some, semantics.Reads, from, size)
	if !ok {
		return false
	}
	to, ok = m.checked(s, some, semantics.Writes, to, size)
	if !ok {
		return false
	}
	if m.engine.code.IsUnstable(m.step.Node) && m.engine.code.MayChange(from.Object().Site()) &&
		!m.cutShort(s, Approximation, "a volatile object that may change at any time was copied whole, as if it did not") {
		return false
	}
	if m.copyArray(s, to, from, size) {
		return true
	}
	// Bytes that move only for some inputs could not keep a pointer whole.
	holdsPointers := false
	if !size.IsPlain() {
		s.heap.Cells(from.Object(), func(_, _ uint64, v memory.Value) { holdsPointers = holdsPointers || !v.IsNumber() })
	}
	size, most, ok := m.limitLength(s, size, holdsPointers, to, from)
	if !ok || most == 0 {
		return ok
	}
	source, ok := m.transferStart(s, from, size, most, Reads)
	if !ok {
		return false
	}
	target, ok := m.transferStart(s, to, size, most, Writes)
	if !ok || !m.withinLimit(s, most) {
		return false
	}
	if size.IsPlain() && source.Count == 1 && target.Count == 1 {
		if !m.copyRange(s, to.Object(), target.Low, from.Object(), source.Low, most) {
			return false
		}
		m.changed(s, Access{Writes, to.Object(), target.Low, most})
		return true
	}
	piece := uint64(1)
	if word := uint64(m.pointerWidth() / 8); size.IsPlain() {
		for all := source.Low | source.Stride | target.Low | target.Stride | most; piece < word && all&piece == 0; {
			piece *= 2
		}
	}
	pieces := make([]memory.Value, most/piece)
	for i := range pieces {
		pieces[i] = m.readElement(s, from.Object(), source, piece)
		source.Low += piece
	}
	m.writePieces(s, to.Object(), target, size, piece, pieces)
	return true
}

// copyRange copies in chunks, between which the limits are heeded: each byte that was
// never written becomes a variable, so one copy can take seconds and gigabytes.
func (m *machine) copyRange(s *State, to *memory.Object, target uint64, from *memory.Object, source, size uint64) bool {
	const chunk = 16 << 10
	backwards := to.Is(from) && target > source // so that an overlap is read before it is written
	// Chunks end at multiples of their size, where no value is split.
	for low, high := source, source+size; ; {
		start, end := low, min(high, low-low%chunk+chunk)
		if backwards {
			start, end = max(low, (high-1)-(high-1)%chunk), high
			high = start
		} else {
			low = end
		}
		m.mmu.Copy(to, target+(start-source), &s.heap, from, start, end-start)
		if low == high {
			return true
		}
		if m.replay != nil && m.supervisor.isQuantumOver() {
			return m.giveUp(s, Interrupted, "stopped during a long copy")
		}
		if m.replay == nil && !m.brancher.mayContinue(s, true) {
			return false
		}
	}
}

func (m *machine) fillMemory(s *State, to, v, size memory.Value) bool {
	size = m.simplify(s, size, m.pointerWidth())
	some, ok := m.movesAny(s, size, to)
	if !ok || semantics.IsFalse(some) {
		return ok
	}
	to, ok = m.checked(s, some, semantics.Writes, to, size)
	if !ok {
		return false
	}
	o := to.Object()
	if v == memory.Number(0) && to.Offset() == v && size.Equal(o.Size()) && (!size.IsPlain() || size.Bits() > smallTransfer) && !o.ReadOnly() {
		m.mmu.Zero(o)
		_, room := m.bounds(s, size)
		m.changed(s, Access{Writes, o, 0, room})
		return true
	}
	if m.fillArray(s, to, v, size) {
		return true
	}
	size, most, ok := m.limitLength(s, size, false, to)
	if !ok || most == 0 {
		return ok
	}
	target, ok := m.transferStart(s, to, size, most, Writes)
	if !ok || !m.withinLimit(s, most) {
		return false
	}
	if size.IsPlain() && target.Count == 1 {
		if !v.IsPlain() && most > maxInput {
			return m.giveUp(s, Bound, "more than 1 MiB is filled with a symbolic byte")
		}
		m.mmu.Fill(o, target.Low, most, v)
		m.changed(s, Access{Writes, o, target.Low, most})
		return true
	}
	pieces := make([]memory.Value, most)
	for i := range pieces {
		pieces[i] = v
	}
	m.writePieces(s, o, target, size, 1, pieces)
	return true
}

// longest bounds the length of a checked transfer.
func (m *machine) longest(s *State, size memory.Value, pointers []memory.Value) uint64 {
	_, most := m.bounds(s, size)
	for _, p := range pointers {
		low, _ := m.bounds(s, p.Offset())
		_, room := m.bounds(s, p.Object().Size())
		most = min(most, room-min(low, room))
	}
	return most
}

// limitLength leaves a checked length symbolic only if it is small, and returns the
// most that it may be. Other lengths get a path each, the shorter ones first.
func (m *machine) limitLength(s *State, size memory.Value, mustSplit bool, pointers ...memory.Value) (memory.Value, uint64, bool) {
	width := m.pointerWidth()
	size = m.simplify(s, size, width)
	if size.IsPlain() {
		return size, size.Bits(), true
	}
	most, t := m.longest(s, size, pointers), size.Term(width)
	if bits, ok := m.onlyValue(s, t); ok {
		return memory.Number(bits), bits, true
	}
	for limit := uint64(smallTransfer); limit < most; limit *= 4 {
		if limit > maxTransfer {
			return size, 0, m.withinLimit(s, m.eval(s, t))
		}
		within, ok := m.decide(s, inRange(t, 0, limit))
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
	length, ok := m.split(s, size, width)
	return memory.Number(length), length, ok
}

// transferStart returns where a transfer starts. Its offset stays symbolic only if
// that costs little.
func (m *machine) transferStart(s *State, p, size memory.Value, most uint64, kind AccessKind) (memory.Span, bool) {
	if size.IsPlain() && most <= smallTransfer {
		return m.window(s, m.elementsOf(s, p, most, kind), kind)
	}
	offset, ok := m.split(s, p.Offset(), m.pointerWidth())
	return memory.Span{Low: offset, Count: 1}, ok
}

// writePieces writes those of the pieces that lie within size.
func (m *machine) writePieces(s *State, o *memory.Object, at memory.Span, size memory.Value, piece uint64, pieces []memory.Value) {
	width := m.pointerWidth()
	least, _ := m.bounds(s, size)
	for i, v := range pieces {
		if done := uint64(i) * piece; done < least {
			m.write(s, o, at, piece, v)
		} else {
			m.mmu.WriteIf(term.Binary(term.OpUlt, term.Const(width, done), size.Term(width)), o, at.Low, piece, v)
			m.changed(s, Access{Updates, o, at.Low, piece})
		}
		at.Low += piece
	}
}
