package symbolic

import (
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

const (
	fewValues = 256 // a model that needs a plain number gets a path for each of so many
	countFuel = 64  // the most parts of a term that are looked at to count its values
)

// pin gives s one value of a number, and gives up the others.
func (m *machine) pin(s *State, v memory.Value, width uint8, what string) (uint64, bool) {
	v = m.simplify(s, m.number(v, width), width)
	if v.IsPlain() {
		return v.Bits(), true
	}
	t := v.Term(width)
	bits := m.eval(s, t)
	same := term.Eq(t, term.Const(width, bits))
	if m.mayHold(s, term.Not(same)) {
		m.cutShort(s, Approximation, what+" was given one value of several")
	}
	return bits, s.status != ended && m.assume(s, same)
}

// splitOrPin splits a number that has few values, and pins any other.
func (m *machine) splitOrPin(s *State, v memory.Value, width uint8) (uint64, bool) {
	v = m.simplify(s, m.number(v, width), width)
	if fuel := countFuel; v.IsPlain() || countValues(s.path, v.Term(width), &fuel) <= fewValues {
		return m.split(s, v, width)
	}
	what := "a symbolic value"
	if f := s.UserNode().Callee(); f != nil && !isRuntime(f) {
		what += " in " + f.Name
	}
	return m.pin(s, v, width, what)
}

// countValues returns at least the number of values that t has on a path, or else
// a number above fewValues.
func countValues(path *solve.Path, t *term.Term, fuel *int) uint64 {
	const many = fewValues + 1
	if t.IsConst() {
		return 1
	}
	if *fuel--; *fuel < 0 {
		return many
	}
	spread := func(t *term.Term) uint64 {
		low, high := path.Bounds(t)
		return min(high-low, fewValues) + 1
	}
	count := spread(t)
	if t.Width() > 8 {
		// Unsigned bounds say nothing of a range around zero.
		count = min(count, spread(term.Binary(term.OpAdd, t, term.Const(t.Width(), fewValues))))
	}
	if v := t.SoleVar(); v != nil && v != t {
		count = min(count, countValues(path, v, fuel))
	}
	if count < many || t.NumArgs() == 0 || t.Op() == term.OpSelect && !t.Table().IsConst() {
		return count
	}
	count = 1
	for i := 0; i < t.NumArgs() && count < many; i++ {
		count *= countValues(path, t.Arg(i), fuel)
	}
	return min(count, many)
}
