package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// largestConcreteTerm bounds what a concrete run builds on uninitialised values.
const largestConcreteTerm = 200

func (m *machine) assign(s *State, n *icfg.Node, args []memory.Value) bool {
	width, resultWidth := n.Args[0].Width, n.Func.Regs[n.Dst].Width
	if m.replay != nil {
		for i := range args {
			args[i] = m.replay.settled.fold(args[i], n.Args[i].Width)
		}
	}
	if !m.checkArithmetic(s, n, args) {
		return false
	}
	var v memory.Value
	var done, ok bool
	if mayUseAddress(n.Op, args) {
		if v, done, ok = m.inAnyLayout(s, n, args); !ok {
			return false
		}
	}
	switch op := n.Op; {
	case done:
	case op == term.OpIte:
		v = m.mmu.Choose(m.isNonZero(args[0], width), args[1], args[2], resultWidth)
	case op.IsComparison() && args[0].IsPlain() && args[1].IsPlain():
		v = memory.Number(term.Apply(op, width, 1, args[0].Bits(), args[1].Bits()))
	case op.IsComparison():
		v = memory.FromTerm(term.Unary(term.OpZExt, resultWidth, m.compare(s, op, args[0], args[1], width)))
	default:
		v = m.compute(n, args)
	}
	if m.replay != nil && !v.IsPlain() && v.IsNumber() && v.Term(resultWidth).Size() > largestConcreteTerm {
		v = m.simplify(s, v, resultWidth)
	}
	if m.follower != nil {
		v = m.follower.limited(s, v, resultWidth)
	}
	return s.status != ended && m.yield(s, v)
}

// compute gives the result of an Assign that is neither a comparison nor a choice.
func (m *machine) compute(n *icfg.Node, args []memory.Value) memory.Value {
	switch op, width := n.Op, n.Args[0].Width; {
	case op.IsUnary():
		return m.mmu.Unary(op, args[0], width, n.Func.Regs[n.Dst].Width)
	case semantics.IsShift(op):
		countWidth := n.Args[1].Width
		return m.mmu.Binary(op, args[0], m.mmu.Resize(m.number(args[1], countWidth), countWidth, width), width)
	default:
		return m.mmu.Binary(op, args[0], args[1], width)
	}
}

// checkArithmetic deals with the faults of an Assign.
func (m *machine) checkArithmetic(s *State, n *icfg.Node, args []memory.Value) bool {
	last := len(args) - 1
	mayEnd := (semantics.IsShift(n.Op) || semantics.IsDivision(n.Op)) &&
		(!args[last].IsPlain() || !semantics.IsSafe(n.Op, n.Args[0].Width, args[last].Bits()))
	mayOverflow := m.detect.Overflow && semantics.MayOverflow(n) && m.supervisor.wants(SignedOverflow, n)
	if !mayEnd && !mayOverflow {
		return true
	}
	all := semantics.Obligations{}.OfArithmetic(n, m.mmu.Term(args[0], n.Args[0].Width), m.mmu.Term(args[last], n.Args[last].Width))
	if len(all) > 0 && all[0].Kind == semantics.SignedOverflow {
		if mayOverflow && !m.notice(s, all[0]) {
			return false
		}
		all = all[1:]
	}
	return m.forbid(s, all, nil)
}
