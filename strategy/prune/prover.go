package prune

import (
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// prover answers the questions that pruning asks, and counts what pruning costs.
// It has a solver of its own with a small budget, since a question that it leaves
// open costs a chance to prune, and nothing more.
type prover struct {
	x      *symbolic.Search
	solver *solve.Solver
	solved solve.Stats // as last charged
	// spent is all that was counted, and charged the part that is in the search's Work.
	spent, charged int64
}

func newProver(x *symbolic.Search, budget int64) *prover {
	return &prover{x: x, solver: solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}, Budget: budget})}
}

// spend counts work. The estimates are generous, so that the accounts keep pruning
// well within its part. Among plans, a third of that is fair.
func (p *prover) spend(work int64) {
	p.spent += work
	p.x.Charge(p.spent/generosity - p.charged)
	p.charged = p.spent / generosity
}

const generosity = 3

func (p *prover) chargeSolver() {
	now := p.solver.Stats()
	p.spend(40*(now.Queries-p.solved.Queries) + 6*(now.Work-p.solved.Work))
	p.solved = now
}

// implies reports whether every claim is shown to hold on path.
func (p *prover) implies(path *solve.Path, claims ...*term.Term) bool {
	defer p.chargeSolver()
	for _, claim := range claims {
		if claim.IsConst() && claim.Value() != 0 {
			continue
		}
		if claim.IsConst() || p.solver.Check(p.x.Context(), path, term.Not(claim)) != solve.Unsat {
			return false
		}
	}
	return true
}

func (p *prover) assume(path *solve.Path, cond *term.Term) solve.Side {
	switch {
	case !cond.IsConst():
		defer p.chargeSolver()
		return p.solver.Assume(p.x.Context(), path, cond)
	case cond.Value() == 0:
		return solve.Side{Status: solve.Unsat}
	}
	return solve.Side{Status: solve.Sat, Path: path}
}

// core returns constraints of path from which a claim follows, if it is shown to.
func (p *prover) core(path *solve.Path, claim *term.Term) ([]*term.Term, bool) {
	if claim.IsConst() {
		return nil, claim.Value() != 0
	}
	defer p.chargeSolver()
	core, status := p.solver.Core(p.x.Context(), path, term.Not(claim))
	return core, status == solve.Unsat
}
