package symbolic

import (
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// sides asks which ways a condition can go, and cuts s short if that is not known.
func (x *Search) sides(s *State, cond *term.Term) (yes, no solve.Side, ok bool) {
	if x.noteExposure(s); s.status == ended {
		return yes, no, false
	}
	x.asked++
	sides := x.solver.Branch(x.run.ctx, s.path, cond)
	if sides.True.Status == solve.Unknown || sides.False.Status == solve.Unknown {
		if x.postpone(s) {
			return yes, no, false
		}
		why := x.whyUnsolved()
		x.CutShort(s, why.reason, why.detail)
	}
	if sides.True.Status != solve.Sat && sides.False.Status != solve.Sat {
		x.remove(s, GivenUp)
	}
	return sides.True, sides.False, s.status != ended
}

func (x *Search) whyUnsolved() obstacle {
	if x.run.ctx.Err() != nil {
		return x.run.whyStopped()
	}
	return obstacle{SolverGaveUp, x.solver.Why()}
}

// decide reports whether cond holds for s. If it holds for some inputs only, s
// keeps those, and a new state executes the node again with the others.
func (x *Search) decide(s *State, cond *term.Term) (holds, ok bool) {
	if cond.IsConst() || x.replay != nil {
		return x.eval(s, cond) != 0, true
	}
	n := s.top.at
	yes, no, ok := x.sides(s, cond)
	switch {
	case !ok:
		return false, false
	case yes.Status != solve.Sat:
		s.path = no.Path
		return false, true
	case no.Status != solve.Sat:
		s.path = yes.Path
		return true, true
	}
	x.Resume(x.fork(s, yes.Path, no.Path), s)
	return true, x.stays(s, n)
}

// assume keeps the inputs of s for which cond holds, and ends s if there are none.
func (x *Search) assume(s *State, cond *term.Term) bool {
	side := x.narrowed(s, cond)
	switch side.Status {
	case solve.Sat:
		s.path = side.Path
		return true
	case solve.Unsat:
		x.remove(s, Infeasible)
		return false
	}
	why := x.whyUnsolved()
	return !x.postpone(s) && x.giveUp(s, why.reason, why.detail)
}

// narrowed returns the path of s with cond added.
func (x *Search) narrowed(s *State, cond *term.Term) solve.Side {
	switch {
	case !cond.IsConst() && x.replay == nil:
		return x.solver.Assume(x.run.ctx, s.path, cond)
	case x.eval(s, cond) != 0:
		return solve.Side{Status: solve.Sat, Path: s.path}
	}
	return solve.Side{Status: solve.Unsat}
}

// mayHold is false only if cond holds for no input of s.
func (x *Search) mayHold(s *State, cond *term.Term) bool {
	if cond.IsConst() || x.replay != nil {
		return x.eval(s, cond) != 0
	}
	return x.solver.Check(x.run.ctx, s.path, cond) != solve.Unsat
}

// eval returns a value that t has for some input of s.
func (x *Search) eval(s *State, t *term.Term) uint64 {
	switch {
	case t.IsConst():
		return t.Value()
	case x.replay != nil:
		return x.replay.eval(t)
	}
	return s.path.Eval(t)
}

// simplify returns a number as a plain one, if it is cheaply known to be.
func (x *Search) simplify(s *State, v memory.Value, width uint8) memory.Value {
	if v.IsPlain() {
		return v
	}
	if x.replay != nil {
		return memory.Number(x.replay.eval(v.Term(width)))
	}
	if bits, ok := s.path.Fixed(v.Term(width)); ok {
		return memory.Number(bits)
	}
	return v
}

// bounds returns unsigned bounds for a number.
func (x *Search) bounds(s *State, v memory.Value) (low, high uint64) {
	if v = x.simplify(s, v, x.pointerWidth()); v.IsPlain() {
		return v.Bits(), v.Bits()
	}
	return s.path.Bounds(v.Term(x.pointerWidth()))
}

// split gives s one value of a number, and leaves the others to a new state.
func (x *Search) split(s *State, v memory.Value, width uint8) (uint64, bool) {
	if v.IsPlain() {
		return v.Bits(), true
	}
	t := v.Term(width)
	bits := x.eval(s, t)
	holds, ok := x.decide(s, term.Eq(t, term.Const(width, bits)))
	if ok && !holds {
		why := x.whyUnsolved()
		return 0, x.giveUp(s, why.reason, why.detail)
	}
	return bits, ok
}

// single returns the alternative of a conditional pointer that holds for s.
func (x *Search) single(s *State, v memory.Value) (memory.Value, bool) {
	all := v.Alternatives()
	if all == nil {
		return v, true
	}
	for _, a := range all {
		if x.eval(s, a.Guard) == 0 {
			continue
		}
		if holds, ok := x.decide(s, a.Guard); holds || !ok {
			return a.Value, ok
		}
	}
	why := x.whyUnsolved()
	return v, x.giveUp(s, why.reason, why.detail)
}
