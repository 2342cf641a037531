package check

// This file is bounded model checking (Biere, Cimatti, Clarke and Zhu, "Symbolic Model Checking
// without BDDs", TACAS 1999).

import (
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// Bounded looks for violations in ever more steps. It proves the rest if all runs end.
func (p *Problem) Bounded() {
	u, s := p.fromStart(), p.newSolver()
	var known []*term.Term // that the steps so far violate nothing
	for round := uint(1); !p.IsDone() && !u.isTooLarge(); round++ {
		const growth = 6 // a round adds this part of the steps so far
		first := len(u.steps)
		for len(u.steps) <= first+first/growth && !u.isTooLarge() {
			u.extend()
		}
		p.depth = first
		open, clear := p.clear(u, s, known, first)
		if !clear {
			return
		}
		for _, i := range open {
			p.cleared[i] = len(u.steps)
		}
		if fact := term.Not(violates(u.steps[first:], open)); !fact.IsConst() {
			known = append(known, fact)
		}
		goesOn := u.goesOn()
		if goesOn.IsConst() && goesOn.Value() == 0 || bits.OnesCount(round) == 1 && !p.hasProducts &&
			s.run(s.exact, append(slices.Clip(known), goesOn), sliceBudget+u.terms).Status == solve.Unsat {
			p.prove(open, "unrolling")
			return
		}
	}
}

// Leap looks for violations beyond a number of steps at which Bounded is held up: to show that there
// is none so far may be much harder than to find one further on.
func (p *Problem) Leap() {
	const firstPatience, firstBudget = 100, 20 * sliceBudget
	u, s := p.fromStart(), p.newSolver()
	for budget, patience := int64(firstBudget), firstPatience; len(p.Locations) > 1 && !p.IsDone() && !u.isTooLarge(); {
		depth := p.depth
		for i := 0; i < patience && depth == p.depth; i++ {
			if !p.Wait() {
				return
			}
		}
		if depth != p.depth {
			continue
		}
		for first := max(len(u.steps), depth); len(u.steps) <= first+first/2 && !u.isTooLarge(); {
			u.extend()
		}
		if answer := s.run(s.exact, []*term.Term{violates(u.steps[depth:], p.open())}, budget); answer.Status == solve.Sat {
			p.refute(u.trace(s.newModel(answer, false)))
		}
		budget, patience = 2*budget, 2*patience
	}
}

// clear refutes the properties that a step from first on violates, and returns the others.
func (p *Problem) clear(u *unrolling, s *solver, known []*term.Term, first int) (open []int, ok bool) {
	for open = p.open(); ; open = p.stillOpen(open) {
		query := append(slices.Clip(known), violates(u.steps[first:], open))
		status, m := s.decide(query, unlimited)
		if status != solve.Sat || m.isAbstract {
			return open, status == solve.Unsat
		}
		wanted := slices.Clone(open)
		if !p.refute(u.trace(m)) && len(p.stillOpen(slices.Clone(open))) == len(open) {
			// The model has floating-point results that no run has.
			for _, i := range open {
				p.refuted[i] = p.refuted[i] || m.holds(violates(u.steps[first:], []int{i}))
			}
		}
		// A concrete run takes each unknown that is no input to be zero.
		wanted = slices.DeleteFunc(wanted, func(i int) bool { return i == system.Faithful || !p.refuted[i] || !p.Wants(p.Properties[i].Event) })
		if len(wanted) > 0 {
			query = append(slices.Clip(known), u.onlyInputs(), violates(u.steps[first:], wanted))
			if answer := s.run(s.exact, query, plainBudget); answer.Status == solve.Sat {
				p.refute(u.trace(s.newModel(answer, false)))
			}
		}
	}
}

// plainBudget is for a counterexample that needs nothing but inputs.
const plainBudget = 500 * sliceBudget

func (u *unrolling) trace(m *model) system.Trace {
	return system.Trace{Steps: len(u.steps), Value: func(step, v int) uint64 { return m.vars[u.id(step, v)] }}
}

// onlyInputs returns the condition that all the unknowns which a witness does not choose are zero.
func (u *unrolling) onlyInputs() *term.Term {
	all := always
	for v, about := range u.Vars {
		for step := range u.steps {
			if about.IsInput || !u.matters(v) || about.Role == system.State || about.Role == system.Rigid && step > 0 {
				break
			}
			all = term.And(all, term.Eq(u.variable(step, v), term.Const(u.Width(v), 0)))
		}
	}
	return all
}
