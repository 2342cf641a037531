// Package solve decides the conditions of paths.
package solve

import (
	"context"

	"github.com/lutra/lutra/solve/term"
)

// DefaultBudget is the work that a back end may spend on one query.
const DefaultBudget = 200_000_000

// Options configures a Solver.
type Options struct {
	Backends []Backend // tried in order
	Budget   int64     // for each back end and query; 0 means DefaultBudget
}

// Stats counts what a Solver has done.
type Stats struct{ Queries, BackendCalls, Work int64 }

// A Side is one outcome of a condition. Path is set when Status is Sat.
type Side struct {
	Status Status
	Path   *Path
}

// Sides holds both outcomes of a condition.
type Sides struct{ True, False Side }

// A Solver answers queries about paths, for one goroutine.
type Solver struct {
	options Options
	stats   Stats
	why     string
}

// New returns a solver.
func New(options Options) *Solver {
	if options.Budget <= 0 {
		options.Budget = DefaultBudget
	}
	return &Solver{options: options}
}

// Close closes the back ends.
func (s *Solver) Close() {
	for _, b := range s.options.Backends {
		b.Close()
	}
}

// Why returns the cause of the last Unknown.
func (s *Solver) Why() string { return s.why }

// Stats returns the counts so far.
func (s *Solver) Stats() Stats { return s.stats }

// Branch decides both sides of cond.
func (s *Solver) Branch(ctx context.Context, p *Path, cond *term.Term) Sides {
	sides := Sides{s.Assume(ctx, p, cond), s.Assume(ctx, p, term.Not(cond))}
	if sides.True.Status == Unsat {
		sides.False.Path = p
	} else if sides.False.Status == Unsat {
		sides.True.Path = p
	}
	return sides
}

// Assume adds cond to p.
func (s *Solver) Assume(ctx context.Context, p *Path, cond *term.Term) Side {
	switch holds := p.Eval(cond) != 0; {
	case cond.IsConst() && holds:
		return Side{Sat, p}
	case cond.IsConst():
		return Side{Status: Unsat}
	case holds:
		return Side{Sat, p.with(cond, nil)}
	}
	s.stats.Queries++
	query := append(p.Related(cond), cond)
	for _, b := range s.options.Backends {
		answer := b.Check(ctx, query, s.options.Budget)
		s.stats.BackendCalls++
		s.stats.Work += answer.Work
		switch answer.Status {
		case Sat:
			changes := map[uint64]uint64{}
			for _, c := range query {
				for _, v := range term.Vars(c) {
					changes[v.Value()] = answer.Model[v.Value()]
				}
			}
			return Side{Sat, p.with(cond, changes)}
		case Unsat:
			return Side{Status: Unsat}
		}
		s.why = answer.Why
	}
	return Side{}
}

// Check reports whether conds can hold on p.
func (s *Solver) Check(ctx context.Context, p *Path, conds ...*term.Term) Status {
	return s.Assume(ctx, p, conjunction(conds)).Status
}

// Core is Check that also returns constraints of p that contradict conds.
func (s *Solver) Core(ctx context.Context, p *Path, conds ...*term.Term) ([]*term.Term, Status) {
	if status := s.Check(ctx, p, conds...); status != Unsat {
		return nil, status
	}
	return p.Related(conjunction(conds)), Unsat
}

func conjunction(conds []*term.Term) *term.Term {
	all := term.Bool(true)
	for _, c := range conds {
		all = term.And(all, c)
	}
	return all
}
