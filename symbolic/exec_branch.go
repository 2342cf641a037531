package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

func (x *Search) branch(s *State, n *icfg.Node, args []memory.Value) {
	a, b, width := args[0], args[1], n.Args[0].Width
	steered := x.steered(s)
	if a.IsPlain() && b.IsPlain() && steered == nil {
		x.finish(s, n.Succs[1-term.Apply(n.Op, width, 1, a.Bits(), b.Bits())])
		return
	}
	cond := x.compare(s, n.Op, a, b, width)
	switch {
	case s.status == ended:
		return
	case n.Succs[0] == n.Succs[1]:
		x.finish(s, n.Succs[0])
		return
	case steered != nil:
		if steered != n.Succs[0] {
			cond = term.Not(cond)
		}
		if x.assume(s, cond) {
			x.finish(s, steered)
		}
		return
	case cond.IsConst() || x.replay != nil:
		x.finish(s, n.Succs[1-x.eval(s, cond)])
		return
	}
	yes, no, ok := x.sides(s, cond)
	switch {
	case !ok:
	case yes.Status != solve.Sat:
		s.path = no.Path
		x.take(s, n, 1)
	case no.Status != solve.Sat:
		s.path = yes.Path
		x.take(s, n, 0)
	default:
		child := x.fork(s, yes.Path, no.Path)
		x.take(child, n, 1)
		x.Resume(child, s)
		x.take(s, n, 0)
	}
}

// take sends s one way at a branch. A register that the branch has shown to equal
// a plain number becomes that number, so that what follows runs at full speed.
func (x *Search) take(s *State, n *icfg.Node, side int) {
	if s.status == ended {
		return
	}
	if n.Op == term.OpEq && side == 0 || n.Op == term.OpNe && side == 1 {
		for i, o := range n.Args {
			if other := x.step.Args[1-i]; other.IsPlain() {
				x.learn(s, o, other)
			}
		}
	}
	x.finish(s, n.Succs[side])
}

func (x *Search) learn(s *State, o icfg.Operand, v memory.Value) {
	// A value that was uninitialised must stay recognisable.
	if o.Kind == icfg.InRegister && s.top.Register(o.Reg).IsNumber() && !x.detect.uninitialised {
		s.top.set(o.Reg, v)
	}
}

func (x *Search) steered(s *State) *icfg.Node {
	if s.traced && s.aux != nil {
		for _, h := range x.hooks.all {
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
func (x *Search) compare(s *State, op term.Op, a, b memory.Value, width uint8) *term.Term {
	withNull := op < term.OpSlt && (a == memory.Number(0) || b == memory.Number(0))
	if !withNull && (isMadeUp(a) || isMadeUp(b)) {
		x.relyOnMadeUp(s)
	}
	return x.mmu.Compare(op, a, b, width)
}

func isMadeUp(v memory.Value) bool {
	for _, a := range v.Alternatives() {
		if isMadeUp(a.Value) {
			return true
		}
	}
	return v.Object() != nil && v.Object().IsMadeUp()
}

// relyOnMadeUp cuts s short for relying on a made-up object.
func (x *Search) relyOnMadeUp(s *State) {
	x.CutShort(s, Approximation, "an unknown pointer was supposed to point to an object of its own; start from main, or write a harness")
}
