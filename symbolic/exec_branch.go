package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

func (m *machine) branch(s *State, n *icfg.Node, args []memory.Value) {
	a, b, width := args[0], args[1], n.Args[0].Width
	steered := m.steered(s)
	if a.IsPlain() && b.IsPlain() && steered == nil {
		m.finish(s, n.Succs[1-term.Apply(n.Op, width, 1, a.Bits(), b.Bits())])
		return
	}
	if a.IsNumber() && b.IsNumber() && m.offerBranch(s) {
		return
	}
	var cond *term.Term
	if mayUseAddress(n.Op, args) {
		holds, done, ok := m.inAnyLayout(s, n, args)
		if !ok {
			return
		}
		if done {
			cond = holds.Term(1)
		}
	}
	if cond == nil {
		cond = m.compare(s, n.Op, a, b, width)
	}
	switch {
	case s.status == ended:
		return
	case n.Succs[0] == n.Succs[1]:
		m.finish(s, n.Succs[0])
		return
	case steered != nil:
		if steered != n.Succs[0] {
			cond = term.Not(cond)
		}
		if m.assume(s, cond) {
			m.finish(s, steered)
		}
		return
	case cond.IsConst() || m.replay != nil:
		m.finish(s, n.Succs[1-m.eval(s, cond)])
		return
	}
	holds, other, ok := m.fork(s, cond, true)
	if other != nil {
		m.take(other, n, 1)
		m.brancher.resume(other, s)
	}
	switch {
	case ok && holds:
		m.take(s, n, 0)
	case ok:
		m.take(s, n, 1)
	}
}

// offerBranch reports whether a hook of [friendSearch.OnBranching] has taken over the node of s.
func (m *machine) offerBranch(s *State) bool {
	for _, hook := range m.hooks.branching {
		if s.aux == nil && s.isUnobserved() && hook(s) {
			return true
		}
	}
	return false
}

// take sends s one way at a branch. A register that the branch has shown to equal
// a plain number becomes that number, so that what follows runs at full speed.
func (m *machine) take(s *State, n *icfg.Node, side int) {
	if s.status == ended {
		return
	}
	if n.Op == term.OpEq && side == 0 || n.Op == term.OpNe && side == 1 {
		for i, o := range n.Args {
			if other := m.step.Args[1-i]; other.IsPlain() {
				m.learn(s, o, other)
			}
		}
	}
	m.finish(s, n.Succs[side])
}

func (m *machine) learn(s *State, o icfg.Operand, v memory.Value) {
	// A value that was uninitialised must stay recognisable.
	if o.Kind == icfg.InRegister && s.top.Register(o.Reg).IsNumber() && !m.detect.Uninitialised {
		s.top.set(o.Reg, v)
	}
}

func (m *machine) steered(s *State) *icfg.Node {
	if s.traced && s.aux != nil {
		for _, h := range m.hooks.all {
			if h.Steer != nil {
				if to := h.Steer(s); to != nil {
					return to
				}
			}
		}
	}
	return nil
}

// compare notes that a made-up pointer might in truth equal any other, or be any
// number, as (void *)-1 is. It answers only for whether it is null.
func (m *machine) compare(s *State, op term.Op, a, b memory.Value, width uint8) *term.Term {
	withNull := semantics.IsIntegerComparison(op) && op != term.OpSlt && op != term.OpSle && (a == memory.Number(0) || b == memory.Number(0))
	if !withNull && (isMadeUp(a) || isMadeUp(b)) {
		m.relyOnMadeUp(s)
	}
	return m.mmu.Compare(op, a, b, width)
}

func isMadeUp(v memory.Value) bool {
	for _, a := range v.Alternatives() {
		if isMadeUp(a.Value) {
			return true
		}
	}
	return v.Object() != nil && v.Object().IsMadeUp()
}

// relyOnMadeUp cuts s short for relying on a made-up object, and reports whether it is
// still live.
func (m *machine) relyOnMadeUp(s *State) bool {
	return m.cutShort(s, Approximation, "an unknown pointer was supposed to point to an object of its own; start from main, or write a harness")
}
