package presolve

// This file computes the inverse values that the local search of repair.go propagates.

import (
	"math"
	"math/bits"

	"github.com/lutra/lutra/solve/term"
)

// tableScan is the most elements that one step looks at.
const tableScan = 512

// options returns two ways to give an instruction the value want. They are
// guesses: evaluation has the last word.
func (m *move) options(in *instruction, want uint64) (first, second option) {
	a, b := m.values[in.a], m.values[in.b]
	switch {
	case in.op == term.OpIte:
		chosen, other := in.b, in.c
		if a == 0 {
			chosen, other = other, chosen
		}
		return option{chosen, want, true}, option{in.a, a ^ 1, m.values[other] == want || !m.bounds[chosen].Contains(want)}
	case in.op == term.OpSelect:
		return m.selectOptions(in, want)
	case in.op == term.OpExtract:
		low := in.term.Value()
		first = option{in.a, a&^(term.Mask(in.width)<<low) | want<<low, true}
		return first, first
	case in.op.IsUnary():
		first = option{in.a, invertUnary(in, want), true}
		return first, first
	case in.op.IsIntegerComparison():
		r := relationOf(in, want == 1)
		return m.comparisonOption(r, true), m.comparisonOption(r, false)
	}
	first = option{slot: in.a, value: m.invert(in, want, true) & term.Mask(in.inWidth)}
	first.exact = term.Apply(in.op, in.inWidth, in.width, first.value, b) == want
	if !m.code[in.b].movable {
		return first, first
	}
	second = option{slot: in.b, value: m.invert(in, want, false) & term.Mask(in.inWidth)}
	second.exact = term.Apply(in.op, in.inWidth, in.width, a, second.value) == want
	return first, second
}

func (m *move) comparisonOption(r relation, left bool) option {
	s, other := r.left, r.right
	if !left {
		s, other = other, s
	}
	if r.op == term.OpNe {
		v := m.values[s] + uint64(m.step)
		if !m.bounds[s].Contains(v) {
			v = m.values[s] - 1
		}
		return option{s, v, true}
	}
	allowed, exact := r.allows(left, interval(m.code[s].width, m.values[other], m.values[other]))
	if left {
		return option{s, allowed.Hi, exact}
	}
	return option{s, allowed.Lo, exact}
}

func (m *move) selectOptions(in *instruction, want uint64) (first, second option) {
	index, n := m.values[in.a], uint64(in.term.Table().Len())
	first = option{slot: in.a, value: m.guess(in.a)}
	lo, hi := m.bounds[in.a].Unsigned()
	hi = min(hi, n)
	if lo <= hi {
		domain, start, nearest := m.domain(in.a), m.draw()%(hi-lo+1), uint64(math.MaxUint64)
		for i := uint64(0); i < min(hi-lo+1, tableScan) && nearest > 0; i++ {
			at := lo + (start+i)%(hi-lo+1)
			v := m.element(in, at)
			if distance := max(v, want) - min(v, want); distance < nearest && at != index && domain.Contains(at) {
				first, nearest = option{in.a, at, distance == 0}, distance
			}
			m.Work += int64(i & 1)
		}
	}
	if in.readsTerms() && index < n {
		return first, option{m.elements[int(in.c)+int(index)], want, true}
	}
	return first, first
}

func invertUnary(in *instruction, want uint64) uint64 {
	back := in.op
	switch in.op {
	case term.OpZExt, term.OpSExt:
		return want
	case term.OpFSqrt:
		return term.Apply(term.OpFMul, in.width, in.width, want, want)
	case term.OpSIToF:
		back = term.OpFToSI
	case term.OpUIToF:
		back = term.OpFToUI
	case term.OpFToSI:
		back = term.OpSIToF
	case term.OpFToUI:
		back = term.OpUIToF
	}
	return term.Apply(back, in.width, in.inWidth, want, 0)
}

// invert returns a value for one operand of a binary operation that gives want
// with the other operand as it is, or comes near.
func (m *move) invert(in *instruction, want uint64, left bool) uint64 {
	s, other, width := in.a, m.values[in.b], in.inWidth
	if !left {
		s, other = in.b, m.values[in.a]
	}
	own := m.values[s]
	apply := func(op term.Op, a, b uint64) uint64 { return term.Apply(op, width, width, a, b) }
	switch op := in.op; {
	case op == term.OpAdd:
		return want - other
	case op == term.OpSub && left:
		return want + other
	case op == term.OpSub:
		return other - want
	case op == term.OpXor:
		return want ^ other
	case op == term.OpAnd:
		return own&^other | want
	case op == term.OpOr:
		return want &^ (other &^ own)
	case op == term.OpMul && other != 0:
		return m.quotient(s, want, other)
	case op == term.OpMul:
		return 1
	case op == term.OpFAdd:
		return apply(term.OpFSub, want, other)
	case op == term.OpFMul && other<<(65-width) != 0:
		return apply(term.OpFDiv, want, other)
	case op == term.OpFMul:
		return term.Apply(term.OpSIToF, 8, width, 1+m.draw()%4, 0)
	case op.IsFloat() && op.IsComparison():
		return m.floatOperand(in, want == 1, left, other)
	case !left && (op == term.OpFSub || op == term.OpFDiv || op == term.OpUDiv || op == term.OpSDiv) && want != 0:
		return apply(op, other, want)
	case !left && op.IsShift():
		return invertShift(op, width, other, want, m.draw()%uint64(width))
	case !left:
	case op == term.OpFSub:
		return apply(term.OpFAdd, want, other)
	case op == term.OpFMod && left:
		return apply(term.OpFAdd, apply(term.OpFSub, own, apply(op, own, other)), want)
	case op == term.OpFDiv:
		return apply(term.OpFMul, want, other)
	case op == term.OpUDiv || op == term.OpSDiv:
		return want * other
	case op == term.OpURem || op == term.OpSRem:
		v := own - apply(op, own, other) + want
		if !m.bounds[s].Contains(v) || m.step > 2 && m.draw()&1 == 0 {
			v += other
		}
		return v
	case op == term.OpShl:
		return want>>other | own&^(term.Mask(width)>>other)
	case op == term.OpLShr || op == term.OpAShr:
		return want<<other | own&(1<<other-1)
	}
	return m.guess(s)
}

// quotient returns a value for s that gives want when multiplied by factor.
func (m *move) quotient(s Slot, want, factor uint64) uint64 {
	bounds := m.bounds[s]
	width, zeros := bounds.Width, bits.TrailingZeros64(factor)
	near := term.Apply(term.OpSDiv, width, width, want, factor)
	if !bounds.Contains(near) {
		near = want / factor
	}
	if near*factor&term.Mask(width) == want {
		return near
	}
	// Newton's iteration doubles the correct bits of an odd number's inverse.
	odd := factor >> zeros
	inverse := odd
	for range 5 {
		inverse *= 2 - odd*inverse
	}
	if wrapped := want >> zeros * inverse; m.step > 2 && bits.TrailingZeros64(want) >= zeros && bounds.Contains(wrapped) {
		return wrapped
	}
	if near == m.values[s] || m.step > 2 && m.draw()&1 == 0 {
		if term.Signed(width, want-m.values[s]*factor) > 0 == (term.Signed(width, factor) > 0) {
			return near + 1
		}
		return near - 1
	}
	return near
}

func invertShift(op term.Op, width uint8, shifted, want, otherwise uint64) uint64 {
	for n := range uint64(width) {
		if term.Apply(op, width, width, shifted, n) == want {
			return n
		}
	}
	return otherwise
}

// floatOperand returns a value for one side of a comparison of floats.
func (m *move) floatOperand(in *instruction, holds, left bool, other uint64) uint64 {
	width := in.inWidth
	equality := in.op == term.OpFEq || in.op == term.OpFNe
	switch {
	case equality && holds == (in.op == term.OpFEq):
		return other
	case m.step > 4 && m.draw()%8 == 0 && (equality || !holds):
		return term.Mask(width) >> 1 // a NaN
	}
	x := math.Float64frombits(term.Apply(term.OpFToF, width, 64, other, 0))
	distance := max(math.Abs(x), 1)
	if m.step > 1 {
		distance = math.Ldexp(distance, 2-int(m.draw()%uint64(min(4*int(m.step), int(width)-10))))
	}
	if left == holds {
		distance = -distance
	}
	return term.Apply(term.OpFToF, 64, width, math.Float64bits(x+distance), 0)
}
