package budget

import (
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Prover answers the questions that pruning asks, and counts what pruning costs.
// It has a solver of its own with a small budget, since a question that it leaves
// open costs a chance to prune, and nothing more.
type Prover struct {
	X      *symbolic.Search
	solver *solve.Solver
	solved solve.Stats // as last charged
	// Spent is all that was counted, and charged the part that is in the search's Work.
	Spent, charged int64
}

// NewProver returns a prover that spends at most budget on a query. It uses the first back
// end of the search's solver: so small a budget does not repay starting a second.
func NewProver(x *symbolic.Search, budget int64) *Prover {
	var solver *solve.Solver
	if newSolver := x.Options().NewSolver; newSolver != nil {
		solver = newSolver()
	} else {
		solver = solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}})
	}
	solver.SetBudget(budget)
	solver.DropFallbacks()
	x.Hook(symbolic.Hooks{Closed: solver.Close})
	return &Prover{X: x, solver: solver}
}

// Spend counts work. The estimates are generous, so that the accounts keep pruning
// well within its part. Among plans, a third of that is fair.
func (p *Prover) Spend(work int64) {
	p.Spent += work
	p.X.Charge(p.Spent/generosity - p.charged)
	p.charged = p.Spent / generosity
}

const (
	generosity     = 3
	queryCost      = 40
	solverWorkCost = 6 // for each unit that the solver counts
)

func (p *Prover) chargeSolver() {
	now := p.solver.Stats()
	p.Spend(queryCost*(now.Queries-p.solved.Queries) + solverWorkCost*(now.Work-p.solved.Work))
	p.solved = now
}

// Implies reports whether every claim is shown to hold on path.
func (p *Prover) Implies(path *solve.Path, claims ...*term.Term) bool {
	defer p.chargeSolver()
	for _, claim := range claims {
		if claim.IsConst() && claim.Value() != 0 {
			continue
		}
		if claim.IsConst() || p.solver.Check(p.X.Context(), path, term.Not(claim)) != solve.Unsat {
			return false
		}
	}
	return true
}

// Assume adds cond to path, if it is shown that it can hold there.
func (p *Prover) Assume(path *solve.Path, cond *term.Term) solve.Side {
	switch {
	case !cond.IsConst():
		defer p.chargeSolver()
		return p.solver.Assume(p.X.Context(), path, cond)
	case cond.Value() == 0:
		return solve.Side{Status: solve.Unsat}
	}
	return solve.Side{Status: solve.Sat, Path: path}
}

// Core returns constraints of path from which a claim follows, if it is shown to.
func (p *Prover) Core(path *solve.Path, claim *term.Term) ([]*term.Term, bool) {
	if claim.IsConst() {
		return nil, claim.Value() != 0
	}
	defer p.chargeSolver()
	core, status := p.solver.Core(p.X.Context(), path, term.Not(claim))
	return core, status == solve.Unsat
}

// OwnWork returns the work of the search, without what pruning has cost it.
func (p *Prover) OwnWork() int64 { return p.X.Work() - p.charged }

// LargestTerm is the size of the largest term that pruning takes apart or renames.
const LargestTerm = 4000
