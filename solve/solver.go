package solve

import (
	"context"
	"slices"

	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/internal/presolve"
	"github.com/lutra/lutra/solve/term"
)

// DefaultBudget is the work that one query may take unless Options says otherwise.
const DefaultBudget = 400_000_000

// The prices of the steps that a DAG does not count.
const (
	workQuestion = 4
	workFact     = 15
	workExtend   = 15
)

// Options configures a Solver.
type Options struct {
	// Backends decide what the solver's own layers cannot, and are tried in
	// order. The solver owns them from then on. Without any, such a query is Unknown.
	Backends []Backend
	// Budget is the work that the back ends together may spend on one query, in
	// units of roughly 10 ns. Zero means DefaultBudget.
	Budget int64
	// Without names layers that are not to be used.
	Without Layers
}

// Stats counts what a Solver has done. The counts are the same in every run.
type Stats struct {
	Queries      int64 // calls of Branch, Assume, Check and Core
	Searches     int64 // sides that the model, sets and intervals left open
	BackendCalls int64
	Work         int64 // in units of roughly 10 ns
}

// A Side is one outcome of a condition.
type Side struct {
	Status Status
	// Path is the path with that outcome added, when Status is Sat. It may be
	// the old path, if that implies the outcome, and so may be nil.
	Path *Path
}

// Sides holds both outcomes of a condition. At least one is Sat.
type Sides struct{ True, False Side }

// A Solver answers queries about paths. It is not safe for concurrent use: give
// each goroutine its own. Conditions are terms of one bit.
type Solver struct {
	options Options
	stats   Stats
	why     string

	facts       cache[cachedFact]
	memberships cache[cachedMembership]
	histories   cache[*history]
	unknowns    cache[cachedUnknown]

	dag     presolve.DAG
	scratch presolve.DAG // for conditions on one variable, whatever the path
	loaded  loaded
	attempt attempt
	links   []*group     // by index in the DAG's variables: what their entries hold
	changes []assignment // to the model, from the last search

	// Buffers that are kept from one query to the next.
	yes, no               []valueset.Range
	vars, subjects, query []*term.Term
	groups                []*group
	goals                 []presolve.Goal
}

// New returns a solver.
func New(options Options) *Solver {
	if options.Budget <= 0 {
		options.Budget = DefaultBudget
	}
	s := &Solver{options: options}
	s.dag.Know = s.know
	s.scratch.Know = func(*term.Term) presolve.Known { return presolve.Known{} }
	return s
}

// Close releases what the back ends hold.
func (s *Solver) Close() {
	for _, b := range s.options.Backends {
		b.Close()
	}
}

// DropFallbacks closes every back end but the first, which then has the whole budget.
func (s *Solver) DropFallbacks() {
	kept := min(len(s.options.Backends), 1)
	for _, b := range s.options.Backends[kept:] {
		b.Close()
	}
	s.options.Backends = s.options.Backends[:kept]
}

// SetBudget changes Options.Budget to a positive amount, for the queries that follow.
func (s *Solver) SetBudget(budget int64) { s.options.Budget = max(budget, 1) }

// Budget returns the work that one query may take.
func (s *Solver) Budget() int64 { return s.options.Budget }

// Why returns the cause of the last Unknown.
func (s *Solver) Why() string { return s.why }

// Stats returns the counts so far.
func (s *Solver) Stats() Stats {
	stats := s.stats
	stats.Work += s.dag.Work + s.scratch.Work
	return stats
}

// Branch decides both sides of cond on p. The side that p's model takes is
// always Sat. If the other is Unsat, the first has no more constraints than p.
func (s *Solver) Branch(ctx context.Context, p *Path, cond *term.Term) Sides {
	s.stats.Queries++
	var q question
	s.pose(ctx, &q, p, cond)
	taken, other := Side{Status: Sat}, s.take(ctx, &q, !q.holds)
	if other.Status == Unsat {
		taken.Path = q.implied()
	} else {
		taken = s.take(ctx, &q, q.holds)
	}
	if q.holds {
		return Sides{taken, other}
	}
	return Sides{other, taken}
}

// Assume adds cond to p, if it can hold there.
func (s *Solver) Assume(ctx context.Context, p *Path, cond *term.Term) Side {
	s.stats.Queries++
	var q question
	s.pose(ctx, &q, p, cond)
	return s.take(ctx, &q, true)
}

// Check reports whether all of conds can hold on p.
func (s *Solver) Check(ctx context.Context, p *Path, conds ...*term.Term) Status {
	s.stats.Queries++
	var q question
	s.pose(ctx, &q, p, conjunction(conds))
	switch {
	case q.holds:
		return Sat
	case !q.decided && q.splits(true):
		return s.take(ctx, &q, true).Status
	}
	return s.feasible(ctx, &q)
}

// Core is Check that also returns, with Unsat, constraints of p that contradict
// conds, oldest first. They need not be the fewest that do.
func (s *Solver) Core(ctx context.Context, p *Path, conds ...*term.Term) ([]*term.Term, Status) {
	if status := s.Check(ctx, p, conds...); status != Unsat {
		return nil, status
	}
	related := p.Related(conds...)
	if len(related) <= 1 {
		return related, Unsat
	}
	answer := s.consult(ctx, slices.Concat(related, conds), s.options.Backends, s.options.Budget,
		func(map[uint64]uint64) bool { return false })
	if answer.Status != Unsat || len(answer.Core) == 0 {
		return related, Unsat
	}
	var core []*term.Term
	for _, i := range slices.Sorted(slices.Values(answer.Core)) {
		if i < len(related) {
			core = append(core, related[i])
		}
	}
	return core, Unsat
}
