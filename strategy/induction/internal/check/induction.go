package check

// This file is k-induction (Sheeran, Singh and Stålmarck, "Checking Safety Properties Using
// Induction and a SAT-Solver", FMCAD 2000), for many properties at once: each may assume the others.
// Bounded model checking supplies the base case.

import (
	"slices"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

const (
	// mostK is the most steps that an induction assumes.
	mostK = 64
	// productBudget is for a step case that the algebra has not settled.
	productBudget = 3 * sliceBudget
)

// Induct proves the properties that hold after any k steps in which they hold. If one step is
// not enough, it first looks for invariants to assume as well.
func (p *Problem) Induct() {
	if len(p.Locations) == 1 {
		return
	}
	u, s := p.fromAnywhere(), p.newSolver()
	u.extend()
	for k := 1; k <= mostK && p.MayProve() && !p.IsDone() && !u.isTooLarge(); k += 1 + k/4 {
		for len(u.steps) <= k {
			u.extend()
		}
		if !p.induct(u, s) {
			return
		}
		if k == 1 && p.MayProve() && !p.IsDone() {
			if p.findInvariants(p.guesses()) && !p.induct(u, s) {
				return
			}
		}
	}
}

// InductWithBounds is a short induction that also guesses bounds. It is a method of its own, since
// to check those may take long.
func (p *Problem) InductWithBounds() {
	const patience, deepest = 50, 2
	for i := 0; i < patience && p.Wait(); {
		i++
	}
	bounds := p.bounds()
	if len(bounds) == 0 || p.hasProducts || !p.MayProve() || p.IsDone() || !p.findInvariants(append(p.guesses(), bounds...)) {
		return
	}
	u, s := p.fromAnywhere(), p.newSolver()
	for u.extend(); len(u.steps) <= deepest; {
		if u.extend(); !p.induct(u, s) {
			return
		}
	}
}

// induct proves what it can from all steps of u but the last. It reports false if it cannot go on.
func (p *Problem) induct(u *unrolling, s *solver) bool {
	earlier, last := u.steps[:len(u.steps)-1], u.steps[len(u.steps)-1:]
	facts := []*term.Term{u.steps[0].given}
	for _, st := range u.steps {
		facts = append(facts, allIn(st.before, p.invariants))
	}
	for i, isProved := range p.proved {
		if isProved && !slices.ContainsFunc(u.steps, func(st *step) bool { return st.bad[i] == nil }) {
			facts[0] = term.And(facts[0], term.Not(violates(u.steps, []int{i})))
		}
	}
	for hoped := p.open(); len(hoped) > 0 && p.MayProve(); hoped = p.stillOpen(hoped) {
		status, m := s.decide(append(slices.Clip(facts), term.Not(violates(earlier, hoped)), violates(last, hoped)), productBudget)
		switch {
		case status == solve.Unknown:
			return false
		case status == solve.Sat:
			count := len(hoped)
			if hoped = slices.DeleteFunc(hoped, func(i int) bool { return m.holds(last[0].bad[i]) }); len(hoped) == count {
				return false
			}
		case p.awaitBase(hoped, len(u.steps)):
			p.prove(hoped, "induction")
			return true
		case len(p.stillOpen(slices.Clone(hoped))) == len(hoped):
			return false
		}
	}
	return true
}

// awaitBase reports whether the first steps of each run violate none of the properties. The step
// case leaves out the start, so it takes one step more than is assumed there.
func (p *Problem) awaitBase(properties []int, steps int) bool {
	for _, i := range properties {
		for p.cleared[i] < steps && !p.proved[i] {
			if !p.isOpen(i) || !p.Wait() {
				return false
			}
		}
	}
	return true
}
