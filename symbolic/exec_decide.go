package symbolic

import (
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// decide reports whether cond holds for s. If it holds for some inputs only, s
// keeps those, and a new state executes the node again with the others.
func (m *machine) decide(s *State, cond *term.Term) (holds, ok bool) {
	if cond.IsConst() || m.replay != nil {
		return m.eval(s, cond) != 0, true
	}
	n := s.top.at
	holds, other, ok := m.fork(s, cond, true)
	if other == nil {
		return holds, ok
	}
	m.brancher.resume(other, s)
	return true, m.stays(s, n)
}

// fork is [brancher.branch], for a condition that may have used an address.
func (m *machine) fork(s *State, cond *term.Term, keep bool) (holds bool, other *State, ok bool) {
	if !m.noteExposure(s) {
		return false, nil, false
	}
	return m.brancher.branch(s, cond, keep)
}

// assume keeps the inputs of s for which cond holds, and ends s if there are none.
func (m *machine) assume(s *State, cond *term.Term) bool {
	side := m.narrowed(s, cond)
	switch side.Status {
	case solve.Sat:
		s.path = side.Path
		return true
	case solve.Unsat:
		m.supervisor.end(s, Infeasible)
		return false
	}
	return !m.brancher.postpone(s) && m.giveUpUnsolved(s)
}

// narrowed returns the path of s with cond added.
func (m *machine) narrowed(s *State, cond *term.Term) solve.Side {
	switch {
	case !cond.IsConst() && m.replay == nil:
		return m.brancher.narrowed(s.path, cond)
	case m.eval(s, cond) != 0:
		return solve.Side{Status: solve.Sat, Path: s.path}
	}
	return solve.Side{Status: solve.Unsat}
}

// mayHold is false only if cond holds for no input of s.
func (m *machine) mayHold(s *State, cond *term.Term) bool {
	if cond.IsConst() || m.replay != nil {
		return m.eval(s, cond) != 0
	}
	return m.brancher.mayHold(s.path, cond)
}

// eval returns a value that t has for some input of s.
func (m *machine) eval(s *State, t *term.Term) uint64 {
	switch {
	case t.IsConst():
		return t.Value()
	case m.replay != nil:
		return m.replay.eval(t)
	}
	return s.path.Eval(t)
}

// simplify returns a number as a plain one, if it is cheaply known to be.
func (m *machine) simplify(s *State, v memory.Value, width uint8) memory.Value {
	if v.IsPlain() {
		return v
	}
	if m.replay != nil {
		return memory.Number(m.replay.eval(v.Term(width)))
	}
	if bits, ok := s.path.Fixed(v.Term(width)); ok {
		return memory.Number(bits)
	}
	return v
}

// onlyValue returns the value of t, if the solver finds that s allows it no other.
func (m *machine) onlyValue(s *State, t *term.Term) (uint64, bool) {
	bits := m.eval(s, t)
	return bits, !m.mayHold(s, term.Not(term.Eq(t, term.Const(t.Width(), bits))))
}

// bounds returns unsigned bounds for a number.
func (m *machine) bounds(s *State, v memory.Value) (low, high uint64) {
	v = m.simplify(s, v, m.pointerWidth())
	if v.IsPlain() {
		return v.Bits(), v.Bits()
	}
	return s.path.Bounds(v.Term(m.pointerWidth()))
}

// split gives s one value of a number, and leaves the others to a new state.
func (m *machine) split(s *State, v memory.Value, width uint8) (uint64, bool) {
	if v.IsPlain() {
		return v.Bits(), true
	}
	t := v.Term(width)
	bits := m.eval(s, t)
	holds, ok := m.decide(s, term.Eq(t, term.Const(width, bits)))
	if ok && !holds {
		return 0, m.giveUpUnsolved(s)
	}
	return bits, ok
}

// single returns the alternative of a conditional pointer that holds for s.
func (m *machine) single(s *State, v memory.Value) (memory.Value, bool) {
	all := v.Alternatives()
	if all == nil {
		return v, true
	}
	for _, a := range all {
		if m.eval(s, a.Guard) == 0 {
			continue
		}
		if holds, ok := m.decide(s, a.Guard); holds || !ok {
			return a.Value, ok
		}
	}
	return v, m.giveUpUnsolved(s)
}
