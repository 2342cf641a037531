package prune

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
	"github.com/lutra/lutra/strategy/prune/internal/covering"
	"github.com/lutra/lutra/strategy/prune/internal/interpolate"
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
	prover  *budget.Prover
	policy  *policy
	// Each is nil if its technique is off.
	coverer      *covering.Table
	interpolator *interpolate.Interpolator
}

// queryBudget is what the solver may spend on one attempt to prune.
const queryBudget = 500_000

func (extension) Traits() symbolic.Traits { return symbolic.Traits{Prunes: true, Movable: true} }

func (e extension) Attach(x *symbolic.Search) error {
	// Whether a value was initialised is no part of a canonical state or an interpolant.
	if slices.Contains(x.Options().Detect, symbolic.Uninitialised) {
		return nil
	}
	var hooks symbolic.Hooks
	p := &pruner{x: x, options: e.options, prover: budget.NewProver(x, queryBudget)}
	p.policy = newPolicy(p.prover, e.options.Eager, p.visit)
	if !e.options.NoCovering {
		p.coverer = covering.NewTable(x, p.prover)
		p.policy.loopsPending = true
	}
	if !e.options.NoInterpolation {
		in := interpolate.New(p.prover, &p.policy.interpolating, e.options.notifier())
		p.interpolator, hooks.Stepped, hooks.CutShort, hooks.Ended = in, in.Stepped, in.CutShort, in.Ended
	}
	hooks.Forked, hooks.Shed = p.forked, p.shed
	x.Hook(hooks)
	return nil
}

// notifier returns what tells OnInterpolant, or nil if that is not set.
func (o Options) notifier() func([]*icfg.Node, string) {
	if o.OnInterpolant == nil {
		return nil
	}
	return func(stack []*icfg.Node, formula string) { o.OnInterpolant(Interpolant{stack, formula}) }
}

func (p *pruner) forked(parent, child *symbolic.State) {
	if parent.IsLive() {
		p.policy.forked(parent, child)
	}
	if p.interpolator != nil {
		p.interpolator.Forked(parent, child)
	}
}

// visit tries subsumption first, since a covered state leaves its ancestors no
// interpolant.
func (p *pruner) visit(at *cutPoint, s *symbolic.State) {
	if p.interpolator == nil || !at.forks {
		at.interpolating.left = 0
	} else if at.interpolating.left > 0 && p.policy.interpolating.Has(1) {
		switch subsumed, tried := p.interpolator.Subsumes(s); {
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
	} else if at.covering.left > 0 && p.policy.covering.Has(1) {
		before := p.prover.Spent
		covered := p.coverer.Covers(s)
		p.policy.settleCovering(at, s, p.prover.Spent-before, covered)
		if covered {
			p.x.End(s, symbolic.Pruned)
		}
	}
}

func (p *pruner) shed() {
	if p.coverer != nil {
		p.coverer.Forget()
	}
	if p.interpolator != nil {
		p.interpolator.Forget()
	}
}
