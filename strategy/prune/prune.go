package prune

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// Options adjusts pruning. The zero value is what [New] uses.
type Options struct {
	// NoInterpolation and NoCovering each turn one technique off.
	NoInterpolation, NoCovering bool
	// Eager keeps pruning at work while it prunes nothing. Otherwise it then backs
	// off, to a small part of the search's time.
	Eager bool
	// OnInterpolant is told of each interpolant as it is stored. With several jobs,
	// calls may overlap.
	OnInterpolant func(Interpolant)
}

// Interpolant says that no target is reached from a point while a formula holds.
type Interpolant struct {
	// Stack is the node that is about to execute, and then the enclosing calls.
	Stack []*icfg.Node
	// Formula is a conjunction over the program's variables, much as in C.
	Formula string
}

// String returns "file:line: formula".
func (i Interpolant) String() string { return i.Stack[0].Pos.String() + ": " + i.Formula }

// New returns the extension that prunes by interpolation and by covering.
func New() symbolic.Extension { return With(Options{}) }

// With is like [New], with options.
func With(options Options) symbolic.Extension { return extension{options} }

type extension struct{ options Options }

// pruner is the extension's part of one search.
type pruner struct {
	x       *symbolic.Search
	options Options
	prover  *prover
	patrol  *patrol
	// Each is nil if its technique is off.
	coverer      *coverer
	interpolator *interpolator
}

// queryBudget is what the solver may spend on one attempt to prune.
const queryBudget = 500_000

func (extension) Traits() symbolic.Traits { return symbolic.Traits{Prunes: true, Movable: true} }

func (e extension) Attach(x *symbolic.Search) error {
	// Whether a value was initialised is no part of a picture or an interpolant.
	if slices.Contains(x.Options().Detect, symbolic.Uninitialised) {
		return nil
	}
	var hooks symbolic.Hooks
	p := &pruner{x: x, options: e.options, prover: newProver(x, queryBudget)}
	p.patrol = newPatrol(p.prover, e.options.Eager, p.visit)
	if !e.options.NoCovering {
		p.coverer = newCoverer(x, p.prover)
		p.patrol.postAtLoops()
	}
	if !e.options.NoInterpolation {
		in := newInterpolator(p.prover, &p.patrol.interpolating, e.options.OnInterpolant)
		p.interpolator, hooks.Stepped, hooks.CutShort, hooks.Ended = in, in.stepped, in.cutShort, in.ended
	}
	hooks.Forked, hooks.Shed = p.forked, p.shed
	x.Hook(hooks)
	return nil
}

func (p *pruner) forked(parent, child *symbolic.State) {
	if parent.IsLive() {
		p.patrol.forked(parent, child)
	}
	if p.interpolator != nil {
		p.interpolator.forked(parent, child)
	}
}

// visit tries subsumption first, since a covered state leaves its ancestors no
// interpolant.
func (p *pruner) visit(at *post, s *symbolic.State) {
	if p.interpolator == nil || !at.forks {
		at.interpolating.left = 0
	} else if at.interpolating.left > 0 && p.patrol.interpolating.has(1) {
		switch subsumed, tried := p.interpolator.subsumes(s); {
		case subsumed:
			at.interpolating.left += reward
			p.x.End(s, symbolic.Pruned)
			return
		case tried && !p.options.Eager:
			at.interpolating.left--
		}
	}
	if p.coverer == nil {
		at.covering.left = 0
	} else if at.covering.left > 0 && p.patrol.covering.has(1) {
		before := p.prover.spent
		covered := p.coverer.covers(s)
		p.patrol.settleCovering(at, s, p.prover.spent-before, covered)
		if covered {
			p.x.End(s, symbolic.Pruned)
		}
	}
}

func (p *pruner) shed() {
	if p.coverer != nil {
		p.coverer.forget()
	}
	if p.interpolator != nil {
		clear(p.interpolator.table)
	}
}
