package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

func (m *machine) switchOn(s *State, n *icfg.Node, v memory.Value) {
	width := n.Args[0].Width
	isNumber := v.IsNumber()
	v = m.simplify(s, m.number(v, width), width)
	steered := m.steered(s)
	if v.IsPlain() && steered == nil {
		m.finish(s, successorFor(n, v.Bits()))
		return
	}
	if isNumber && m.offerBranch(s) {
		return
	}
	arms := m.armsOf(s, n, v.Term(width))
	if m.follower != nil {
		m.finish(s, m.follower.switchOn(s, n, v.Term(width), arms))
		return
	}
	if steered != nil {
		if m.assume(s, conditionFor(n, arms, steered)) {
			m.finish(s, steered)
		}
		return
	}
	// Each case in turn leaves in a state of its own, and s keeps the last.
	for i, arm := range arms {
		if arm.cond == nil {
			continue
		}
		holds, other, ok := m.fork(s, arm.cond, false)
		if holds {
			m.takeCase(s, n, i, arm)
		}
		if other != nil {
			m.takeCase(other, n, i, arm)
			m.brancher.resume(other, s)
		}
		if holds || !ok || s.status == ended {
			return
		}
	}
	m.finish(s, n.Succs[0])
}

// arm is the values that a Switch sends to one successor other than its default.
type arm struct {
	cond   *term.Term // nil if there are none
	value  uint64
	single bool
}

// switchCacheEntry is the arms of one Switch on one term. Paths that come to the same
// Switch mostly do so with the same term.
type switchCacheEntry struct {
	node       *icfg.Node
	on         *term.Term
	successors []int // by case; 0 for one that the path rules out
	arms       []arm
}

// armsOf returns an arm for each successor. The caller must not change them.
func (m *machine) armsOf(s *State, n *icfg.Node, t *term.Term) []arm {
	low, high := s.path.Bounds(t)
	successors := make([]int, 0, 32)
	for _, c := range n.Cases {
		if c.High < low || c.Low > high {
			c.Succ = 0
		} else if !s.askedTrace && m.follower == nil {
			c.Succ = m.sameAs(s, n, c.Succ)
		}
		successors = append(successors, c.Succ)
	}
	known := &m.arms[(t.Hash()+uint64(n.ID)+low+high)%uint64(len(m.arms))]
	if known.node != n || known.on != t || !slices.Equal(known.successors, successors) {
		*known = switchCacheEntry{n, t, append(known.successors[:0], successors...), newArms(n, t, successors)}
	}
	return known.arms
}

func newArms(n *icfg.Node, t *term.Term, successors []int) []arm {
	arms := make([]arm, len(n.Succs))
	for i, c := range n.Cases {
		if successors[i] == 0 {
			continue
		}
		cond := term.Eq(t, term.Const(t.Width(), c.Low))
		if c.Low != c.High {
			cond = inRange(t, c.Low, c.High)
		}
		if w := &arms[successors[i]]; w.cond == nil {
			*w = arm{cond, c.Low, c.Low == c.High}
		} else {
			*w = arm{cond: term.Or(w.cond, cond)}
		}
	}
	return arms
}

// sameAs is [Search.FallsTo] that counts the labels on the way as covered by s, unless it is nil.
func (m *machine) sameAs(s *State, n *icfg.Node, successor int) int {
	const mostLabels = 256
	in := m.instruction(n.Succs[successor])
	for range mostLabels {
		if in.Node.Kind != icfg.Nop || in.Traps&^bytecode.TrapUncovered != 0 {
			break
		}
		after, next := in.Unfused().Next.To, successor+1 // labels mostly come in order
		if next == len(n.Succs) || n.Succs[next] != after.Node {
			next = slices.Index(n.Succs, after.Node)
		}
		if next < 0 {
			break
		}
		if in.Traps != 0 && s != nil {
			m.cover(s, in)
		}
		successor, in = next, after
	}
	return successor
}

func inRange(t *term.Term, low, high uint64) *term.Term {
	width := t.Width()
	return term.Binary(term.OpUle, term.Binary(term.OpSub, t, term.Const(width, low)), term.Const(width, high-low))
}

// conditionFor returns the condition under which a Switch goes to a successor.
func conditionFor(n *icfg.Node, arms []arm, to *icfg.Node) *term.Term {
	cond := term.Bool(to == n.Succs[0])
	for i, w := range arms {
		switch {
		case w.cond == nil:
		case n.Succs[i] == to:
			return w.cond
		case to == n.Succs[0]:
			cond = term.And(cond, term.Not(w.cond))
		}
	}
	return cond
}

func (m *machine) takeCase(s *State, n *icfg.Node, successor int, w arm) {
	if s.status == ended {
		return
	}
	if w.single {
		m.learn(s, n.Args[0], memory.Number(w.value))
	}
	m.finish(s, n.Succs[successor])
}
