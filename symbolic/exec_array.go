package symbolic

import (
	"slices"

	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// This file chooses when an access that has been checked treats its object as an array, which takes no
// fork. Small accesses do better without: their results are cells, which pruning and the fast loop can use.

// largestSymbolicFill is the most bytes that a fill with a symbolic byte writes one by one.
const largestSymbolicFill = 1 << 12

// hasArrays is false where each byte needs a name of its own: in a run that follows a sample, and
// among threads.
func (m *machine) hasArrays(s *State) bool { return m.mmu.NotesBlanks && s.threads == nil }

// prefersArray reports whether a span has too many elements to be accessed one by one.
func (m *machine) prefersArray(s *State, o *memory.Object, at memory.Span, kind AccessKind) bool {
	return at.Count > fewElements && m.hasArrays(s) && (at.Count > windowOf(kind) || s.heap.IsLayered(o))
}

// asArray offers a long span to access. If that fails, it returns a window for the caller to access instead.
func (m *machine) asArray(s *State, o *memory.Object, at memory.Span, kind AccessKind, access func(memory.Span) bool) (_ memory.Span, done, ok bool) {
	if m.prefersArray(s, o, at, kind) {
		if access(at) {
			return at, true, true
		}
		if rest, isPast := m.pastPointers(s, o, at); rest.Count > windowOf(kind) && m.eval(s, isPast) != 0 {
			if holds, ok := m.decide(s, isPast); !ok || holds && access(rest) {
				return rest, ok, ok
			}
		}
	}
	at, ok = m.window(s, at, kind)
	return at, false, ok
}

// pastPointers returns the part of a span that follows the last pointer in o, as a flexible array
// member does, and the condition that the offset lies there. The part is empty if it is not a proper one.
func (m *machine) pastPointers(s *State, o *memory.Object, at memory.Span) (rest memory.Span, isPast *term.Term) {
	var end uint64
	s.heap.Cells(o, func(offset, size uint64, v memory.Value) {
		if m.effort++; !v.IsNumber() {
			end = max(end, offset+size)
		}
	})
	if end <= at.Low || at.Count == 1 || end > at.Low+(at.Count-1)*at.Stride {
		return rest, term.Bool(false)
	}
	skipped := (end-at.Low-1)/at.Stride + 1
	first := term.Const(m.pointerWidth(), skipped)
	rest = memory.Span{Low: at.Low + skipped*at.Stride, Stride: at.Stride, Count: at.Count - skipped, Index: term.Binary(term.OpSub, at.Index, first), Offset: at.Offset}
	return rest, term.Binary(term.OpUle, first, at.Index)
}

// copyArray reports whether it has made a copy.
func (m *machine) copyArray(s *State, to, from, size memory.Value) bool {
	isCostly := s.heap.IsLayered(from.Object())
	length, at, ok := m.arrayTransfer(s, size, isCostly, to, from)
	if !ok || !m.mmu.CopyArray(to.Object(), at[0], from.Object(), at[1], length) {
		return false
	}
	m.noteTransfer(s, to.Object(), at[0], length)
	return true
}

// fillArray reports whether it has made a fill.
func (m *machine) fillArray(s *State, to, v, size memory.Value) bool {
	isCostly := !v.IsPlain() && size.Bits() > largestSymbolicFill
	length, at, ok := m.arrayTransfer(s, size, isCostly, to)
	if !ok || !m.mmu.FillArray(to.Object(), at[0], length, v) {
		return false
	}
	m.noteTransfer(s, to.Object(), at[0], length)
	return true
}

// arrayTransfer describes a transfer to the first of the pointers, unless it is better made
// byte by byte. isCostly says that those bytes would not be plain.
func (m *machine) arrayTransfer(s *State, size memory.Value, isCostly bool, pointers ...memory.Value) (length memory.Length, at [2]memory.Span, ok bool) {
	isSymbolic := func(p memory.Value) bool { return !p.IsPlainPointer() }
	if !m.hasArrays(s) || size.IsPlain() && !isCostly && !slices.ContainsFunc(pointers, isSymbolic) {
		return length, at, false
	}
	width := m.pointerWidth()
	length.Term = size.Term(width)
	length.Least, _ = m.bounds(s, size)
	if length.Most = m.longest(s, size, pointers); length.Most == 0 {
		return length, at, false
	}
	isSmall, isWindowed := length.Most <= smallTransfer, false
	for i, p := range pointers {
		at[i] = m.spanOf(s, p, max(length.Least, 1))
		isWindowed = isWindowed || m.prefersArray(s, p.Object(), at[i], [...]AccessKind{Writes, Reads}[i])
	}
	if isSmall && size.IsPlain() && !isWindowed {
		return length, at, false
	}
	for i, p := range pointers {
		if at[i] = m.pointIfFixed(s, at[i]); at[i].Count == 1 {
			continue
		}
		if rest, isPast := m.pastPointers(s, p.Object(), at[i]); rest.Count > 0 && !m.mayHold(s, term.Not(isPast)) {
			at[i] = rest
		}
		ok = true
	}
	if !ok && (isSmall || !size.IsPlain() && !m.mayHold(s, term.Not(inRange(length.Term, 0, smallTransfer)))) {
		return length, at, false
	}
	if bits, isFixed := m.onlyValue(s, length.Term); isFixed {
		return memory.Length{Term: term.Const(width, bits), Least: bits, Most: bits}, at, bits > 0 && (ok || isCostly)
	}
	return length, at, true
}

func (m *machine) noteTransfer(s *State, o *memory.Object, at memory.Span, length memory.Length) {
	kind := Updates
	if at.Count == 1 && length.Term.IsConst() {
		kind = Writes
	}
	if !length.Term.IsConst() {
		s.wishes = &wish{length: length.Term, earlier: s.wishes}
	}
	_, room := m.bounds(s, o.Size())
	last := at.Low + (at.Count-1)*at.Stride
	m.changed(s, Access{kind, o, at.Low, last - at.Low + min(length.Most, room-last)})
}
