package check

import (
	"math"
	"slices"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/algebra"
)

// Budgets, in the SAT solver's units.
const (
	unlimited   = math.MaxInt64
	sliceBudget = 100_000 // after which other methods get a turn
)

// mostRefinements is how many times the algebra may refute a model of one query.
const mostRefinements = 300

// solver decides one method's queries, a slice at a time.
type solver struct {
	*Problem
	exact, abstract *bitblast.Backend
	algebra         *algebra.Abstraction
	lemmas          []*term.Term
}

func (p *Problem) newSolver() *solver {
	return &solver{Problem: p, exact: bitblast.New(), abstract: bitblast.New(), algebra: algebra.New(firstProductID)}
}

// Solver returns a function that decides small queries for the translation, within a budget.
func Solver(client Client) func(constraints []*term.Term) (holds func(*term.Term) bool, isUnsat bool) {
	const budget = 30 * sliceBudget
	s := (&Problem{Client: client}).newSolver()
	return func(constraints []*term.Term) (func(*term.Term) bool, bool) {
		answer := s.run(s.exact, constraints, budget)
		if answer.Status == solve.Sat {
			return s.newModel(answer, false).holds, false
		}
		return nil, answer.Status == solve.Unsat
	}
}

func (s *solver) run(backend *bitblast.Backend, constraints []*term.Term, budget int64) solve.Answer {
	const hard = 100 // slices
	for count := 0; ; count++ {
		if count == hard {
			s.NoteHard(constraints)
		}
		slice := min(budget, sliceBudget)
		answer := backend.Check(s.Context(), constraints, slice)
		s.Spend(solverWork * answer.Work)
		if budget -= answer.Work; answer.Status != solve.Unknown || answer.Why != bitblast.OverBudget || budget <= 0 {
			return answer
		}
	}
}

// model gives values to terms.
type model struct {
	*solver
	vars   map[uint64]uint64
	values map[*term.Term]*term.Term
	// isAbstract says that products have values of their own, so that no run may be like this.
	isAbstract bool
}

func (s *solver) newModel(answer solve.Answer, isAbstract bool) *model {
	return &model{s, answer.Model, map[*term.Term]*term.Term{}, isAbstract}
}

func (m *model) value(t *term.Term) uint64 {
	before := len(m.values)
	term.Walk(t, func(part *term.Term) bool { return m.values[part] != nil }, func(part *term.Term) {
		var args [3]*term.Term
		for i := range part.NumArgs() {
			args[i] = m.values[part.Arg(i)]
		}
		if m.values[part] = part.With(args[0], args[1], args[2]); part.Op() == term.OpVar {
			m.values[part] = term.Const(part.Width(), m.vars[part.Value()])
		}
	})
	m.Spend(termWork * int64(len(m.values)-before))
	return m.values[t].Value()
}

func (m *model) holds(condition *term.Term) bool {
	if m.isAbstract {
		condition = m.algebra.Of(condition)
	}
	return m.value(condition) != 0
}

// decide decides some constraints. If they have products, it tries the algebra first, and then gives
// the exact formula at most productBudget. Should that run out, the model is abstract.
func (s *solver) decide(constraints []*term.Term, productBudget int64) (solve.Status, *model) {
	if !s.hasProducts {
		answer := s.run(s.exact, constraints, unlimited)
		return answer.Status, s.newModel(answer, false)
	}
	status, rough := s.decideAbstractly(constraints)
	if status == solve.Unsat {
		return status, nil
	}
	exact := s.newModel(solve.Answer{Model: rough.vars}, false)
	if !slices.ContainsFunc(constraints, func(c *term.Term) bool { return !exact.holds(c) }) {
		return solve.Sat, exact
	}
	if productBudget > 0 {
		if answer := s.run(s.exact, constraints, productBudget); answer.Status != solve.Unknown {
			return answer.Status, s.newModel(answer, false)
		}
	}
	return status, rough
}

func (s *solver) decideAbstractly(constraints []*term.Term) (solve.Status, *model) {
	abstract := make([]*term.Term, len(constraints))
	for i, c := range constraints {
		abstract[i] = s.algebra.Of(c)
	}
	for round := 0; ; round++ {
		answer := s.run(s.abstract, slices.Concat(s.lemmas, abstract), unlimited)
		m := s.newModel(answer, true)
		if answer.Status != solve.Sat || round == mostRefinements {
			return answer.Status, m
		}
		lemmas := s.algebra.Lemmas(constraints, m.value)
		s.Spend(termWork * s.algebra.Work)
		if s.algebra.Work, s.lemmas = 0, append(s.lemmas, lemmas...); len(lemmas) == 0 {
			return solve.Sat, m
		}
	}
}
