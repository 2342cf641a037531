package prove

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// New returns a strategy that tries a proof for each target in turn and then, in a search for all
// faults, for each function. It runs no states, so it belongs beside a plan that does.
func New() symbolic.Strategy { return proving{} }

type proving struct{}

func (proving) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	r := &run{x: x, stop: func() {}}
	x.Hook(symbolic.Hooks{Closed: func() { r.stop() }})
	return x.Deciding(forward.DFS().NewSearcher(x), r.turn)
}

// turnWork is how long the prover runs before the search gets control back.
const turnWork = 20_000

// run is the strategy's part in one search. The proofs are a coroutine, of which each turn runs a piece.
type run struct {
	x      *symbolic.Search
	resume func() (struct{}, bool)
	stop   func()
	// why says what stands in the way of a proof.
	why string
}

func (r *run) turn(d *symbolic.Decider) {
	if r.resume == nil {
		r.resume, r.stop = iter.Pull(func(yield func(struct{}) bool) { r.why = r.decide(d, yield) })
	}
	if _, more := r.resume(); !more {
		d.GiveUp("the prover cannot decide this: " + r.why)
	}
}

// decide returns why it has left something open.
func (r *run) decide(d *symbolic.Decider, yield func(struct{}) bool) (why string) {
	program, options := r.x.Engine().Program(), r.x.Options()
	switch {
	case options.Entry != nil:
		return "it starts at main only"
	case isOutOfScope(program):
		return "the program has devices, or may start a thread"
	}
	ctx, cancel := context.WithCancel(r.x.Context())
	defer cancel()
	var p *Prover
	var charged int64
	p = newProver(program, func() {
		if work := p.inner.Work(); work-charged >= turnWork && ctx.Err() == nil {
			r.x.Charge(work - charged)
			if charged = work; !yield(struct{}{}) {
				cancel()
			}
		}
	})
	why, isWhole := "it found no proof", true
	for i, target := range options.Targets {
		if target.Fault && len(target.Kinds) == 0 {
			target.Kinds = kindsOf(options)
		}
		if !slices.ContainsFunc(target.Nodes, func(n *icfg.Node) bool { return wants(d, target, n) }) {
			continue
		}
		proof, err := p.Unreachable(ctx, target)
		if isWhole = isWhole && err == nil; err == nil && ctx.Err() == nil {
			d.Exclude(i, proof.describe())
			r.x.Advanced()
		}
	}
	if options.AllFaults && isWhole && p.rulesOutFaults(ctx, d, kindsOf(options)) && ctx.Err() == nil {
		d.Conclude(nil, nil)
	}
	return why
}

// kindsOf lists the kinds of fault that a search looks for.
func kindsOf(options *symbolic.Options) []symbolic.FaultKind {
	kinds := slices.Clone(options.Detect)
	for _, kind := range semantics.EndingKinds() {
		kinds = append(kinds, symbolic.FaultKind(kind))
	}
	return kinds
}

func wants(d *symbolic.Decider, target symbolic.Target, n *icfg.Node) bool {
	if !target.Fault {
		return d.Wants(symbolic.Event{Node: n})
	}
	return slices.ContainsFunc(target.Kinds, func(kind symbolic.FaultKind) bool { return d.Wants(symbolic.Event{Node: n, Fault: kind}) })
}

// rulesOutFaults reports whether the program has no fault of some kinds but those that have been found.
func (p *Prover) rulesOutFaults(ctx context.Context, d *symbolic.Decider, kinds []symbolic.FaultKind) bool {
	// Unseen code may have faults of its own.
	if !p.graph.Unseen().IsClosed() {
		return false
	}
	for _, f := range p.calledFunctions() {
		for _, kind := range kinds {
			nodes := slices.DeleteFunc(slices.Clone(f.Nodes), func(n *icfg.Node) bool { return !d.Wants(symbolic.Event{Node: n, Fault: kind}) })
			if len(nodes) == 0 {
				continue
			}
			if _, err := p.prove(ctx, semantics.Kind(kind), nodes, false); err != nil {
				return false
			}
		}
	}
	return true
}

// calledFunctions lists those of the user's that anything names, and so all that a closed program may run.
func (p *Prover) calledFunctions() []*icfg.Function {
	return slices.DeleteFunc(slices.Clone(p.graph.Program().UserFunctions()), func(f *icfg.Function) bool {
		return f.IsExternal() || p.inner.IsNeverCalled(f)
	})
}

func (proof Proof) describe() string {
	var names []string
	for _, f := range proof.Entries {
		names = append(names, f.Name)
	}
	text := "for input of any size, and any call of " + strings.Join(names, " or ")
	if len(proof.Reasons) > 0 {
		text += ", since " + strings.Join(proof.Reasons, ", and ")
	}
	return text
}
