package symbolic

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// largestConcreteTerm bounds what a concrete run builds on uninitialised values.
const largestConcreteTerm = 200

func (m *machine) assign(s *State, n *icfg.Node, args []memory.Value) bool {
	width, resultWidth := n.Args[0].Width, n.Func.Regs[n.Dst].Width
	if n.Signed && m.detect.Overflow && !m.checkOverflow(s, n, args) {
		return false
	}
	var v memory.Value
	switch op := n.Op; {
	case op == term.OpIte:
		v = m.mmu.Choose(m.isNonZero(args[0], width), args[1], args[2], resultWidth)
	case op.IsUnary():
		v = m.mmu.Unary(op, args[0], width, resultWidth)
	case op.IsComparison() && args[0].IsPlain() && args[1].IsPlain():
		v = memory.Number(term.Apply(op, width, 1, args[0].Bits(), args[1].Bits()))
	case op.IsComparison():
		v = memory.FromTerm(term.Unary(term.OpZExt, resultWidth, m.compare(s, op, args[0], args[1], width)))
	case semantics.IsShift(op):
		countWidth := n.Args[1].Width
		count := m.number(args[1], countWidth)
		if !count.IsPlain() || !semantics.IsSafe(op, width, count.Bits()) {
			tooFar := term.Binary(term.OpUle, term.Const(countWidth, uint64(width)), count.Term(countWidth))
			if !m.forbid(s, tooFar, Shift, fmt.Sprintf("the count is negative, or not below the width of %d bits", width)) {
				return false
			}
		}
		v = m.mmu.Binary(op, args[0], m.mmu.Resize(count, countWidth, width), width)
	case semantics.IsDivision(op):
		if (!args[1].IsPlain() || !semantics.IsSafe(op, width, args[1].Bits())) && !m.checkDivision(s, op, args[0], args[1], width) {
			return false
		}
		fallthrough
	default:
		v = m.mmu.Binary(op, args[0], args[1], width)
	}
	if m.replay != nil && !v.IsPlain() && v.IsNumber() && v.Term(resultWidth).Size() > largestConcreteTerm {
		v = m.simplify(s, v, resultWidth)
	}
	return s.status != ended && m.yield(s, v)
}

func (m *machine) checkDivision(s *State, op term.Op, a, b memory.Value, width uint8) bool {
	if !m.forbid(s, term.Not(m.isNonZero(b, width)), Division, "division by zero") {
		return false
	}
	if op != term.OpSDiv && op != term.OpSRem {
		return true
	}
	overflows := term.And(
		m.mmu.Compare(term.OpEq, a, memory.Number(1<<(width-1)), width),
		m.mmu.Compare(term.OpEq, b, memory.Number(term.Mask(width)), width))
	return m.forbid(s, overflows, Division, "the lowest number is divided by -1")
}

func (m *machine) checkOverflow(s *State, n *icfg.Node, args []memory.Value) bool {
	if !m.supervisor.wants(SignedOverflow, s.UserNode()) || n.Func.Model {
		return true
	}
	width := n.Args[0].Width
	a := m.mmu.Term(args[0], width)
	op, b := n.Op, a
	if op == term.OpNeg {
		op, a = term.OpSub, term.Const(width, 0)
	} else {
		b = m.mmu.Term(args[1], width)
	}
	return m.notice(s, overflows(op, a, b), SignedOverflow, n, fmt.Sprintf("the result does not fit in %d bits", width))
}

// overflows returns the condition that a signed sum, difference or product wraps.
func overflows(op term.Op, a, b *term.Term) *term.Term {
	width, result := a.Width(), term.Binary(op, a, b)
	zero := term.Const(width, 0)
	xor := func(p, q *term.Term) *term.Term { return term.Binary(term.OpXor, p, q) }
	switch {
	case op == term.OpAdd:
		return term.Binary(term.OpSlt, term.And(xor(a, result), xor(b, result)), zero)
	case op == term.OpSub:
		return term.Binary(term.OpSlt, term.And(xor(a, b), xor(a, result)), zero)
	case width <= 32:
		wide := func(t *term.Term) *term.Term { return term.Unary(term.OpSExt, 2*width, t) }
		return term.Not(term.Eq(term.Binary(op, wide(a), wide(b)), wide(result)))
	}
	if b.IsConst() {
		a, b = b, a
	}
	negatesLowest := term.And(term.Eq(a, term.Const(width, term.Mask(width))), term.Eq(b, term.Const(width, 1<<(width-1))))
	lost := term.Not(term.Eq(term.Binary(term.OpSDiv, result, a), b))
	return term.And(term.Not(term.Eq(a, zero)), term.Or(lost, negatesLowest))
}
