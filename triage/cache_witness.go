package triage

// This file runs a witness of an earlier run on today's code. It asks as much of that run as of one
// that a search has just found.

import (
	"context"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/symbolic"
)

// rerun decides a case by its old witness, if that still has the fault.
func (m *cache) rerun(ctx context.Context, k *cachedCase) {
	w := m.movedWitness(k.old)
	for _, q := range k.tasks {
		c := q.run
		switch {
		case k.outcome != Undecided || len(q.pending()) == 0 || k.isNamed && c.product.Name != k.old.Program:
		case assumes(w, symbolic.AssumesEntry):
			c.rerunFromEntry(ctx, q, w)
		case w.Driver != "" && c.entry == nil && k.now.Duties == k.old.Duties:
			c.rerunDriver(ctx, q, w, k.old)
		case w.Driver == "" && c.startsAtMain():
			c.rerunFromMain(ctx, q, w)
		}
	}
}

// startsAsWitness reports whether a is a search for a witness that starts at the same function as w.
func startsAsWitness(a *attempt, w *lutra.Witness) bool {
	return a.confirms && !a.sampled && slices.ContainsFunc(w.Assumes, func(assumed symbolic.Assumption) bool {
		return assumed.Kind == symbolic.AssumesEntry && assumed.Site == a.task.run.entryName(a.entry)
	})
}

// rerunFromEntry leaves a leak to [cache.redo], since only a search can tell where such a run loses its object.
func (c *run) rerunFromEntry(ctx context.Context, q *task, w *lutra.Witness) {
	i := slices.IndexFunc(q.attempts, func(a *attempt) bool { return startsAsWitness(a, w) })
	if i < 0 || q.leak != nil {
		return
	}
	a, o := q.attempts[i], &c.options.Search
	outcome, _ := lutra.Run(ctx, c.program, lutra.RunOptions{ // a run that stops early may have had the fault
		Witness: w, Entry: c.entryOption(a), InitialGlobals: o.InitialGlobals, LazyLength: o.LazyLength,
		HavocExternals: o.HavocExternals, Detect: optionalKinds([]*task{q}),
	})
	if outcome == nil {
		return
	}
	for _, r := range outcome.Faults {
		if !a.done && slices.Contains(q.faultKinds(), r.Fault.Kind) {
			c.takeWitness(ctx, a, r)
		}
	}
}

func (c *run) rerunFromMain(ctx context.Context, q *task, w *lutra.Witness) {
	switch e := c.evidenceOf(ctx, q, w); {
	case e == nil:
	case c.assumesVariable(e.witness) || assumes(e.witness, symbolic.AssumesVolatile):
		c.takeWitness(ctx, &attempt{task: q}, e.result())
	default:
		c.record.decide(q, Confirmed, e.explained(e.result(), Confirmed))
	}
}

// rerunDriver keeps the earlier judgement of whether the driver is a proper use of the API, whose duties must be the same.
func (c *run) rerunDriver(ctx context.Context, q *task, w *lutra.Witness, old *cacheEntry) {
	program, err := friend.Of(c.program).WithDriver(ctx, w.Driver)
	if err != nil {
		return // the API has changed
	}
	driven := &run{program: program, options: c.options, record: c.record, facts: newFacts(icfg.NewGraph(program.IR(), nil)), entry: program.IR().Start}
	driven.sources = newSources(source.NewIndex(program.IR()).Files(), []Warning{q.warning}, c.options.within)
	g := &goal{task: q}
	if !g.moveTo(driven) {
		return
	}
	e := driven.evidenceOf(ctx, g.task, w)
	if e == nil || isDriver(e.fault.Node) || driven.assumesVariable(e.witness) || !c.offers(program.IR()) {
		return
	}
	e.fault.Node, e.stack, e.witness.Driver = c.counterpart(e.fault.Node), slices.DeleteFunc(e.stack, isDriver), w.Driver
	outcome := old.Outcome
	if old.IsUncalled {
		outcome = Confirmed // which record.decide lowers again, if there is still cause
	}
	c.record.decide(q, outcome, e.explained(e.result(), outcome))
}

// offers reports whether each function of the library that a driver names may still be called from outside,
// and as the driver declares it.
func (c *run) offers(driven *icfg.Program) bool {
	return !slices.ContainsFunc(nodesWhere(driven.Nodes, isDriver), func(n *icfg.Node) bool {
		f := n.Callee()
		return f != nil && !f.Model && !isDriver(f.Entry()) &&
			(!areAlike(n.Signature, f.Signature) || slices.ContainsFunc(c.ir.FunctionsNamed(f.Name), func(own *icfg.Function) bool { return own.Hidden }))
	})
}

// areAlike reports whether a call passes and takes what a definition has. A driver declares each pointer as one to void.
func areAlike(call, definition *icfg.Signature) bool {
	if call == nil || definition == nil {
		return false
	}
	isAlike := func(t, u *icfg.Type) bool {
		return t.Size == u.Size && (t.Kind == icfg.Pointer) == (u.Kind == icfg.Pointer)
	}
	given := call.Params
	if definition.Variadic {
		given = given[:min(len(given), len(definition.Params))]
	}
	return isAlike(call.Result, definition.Result) && slices.EqualFunc(given, definition.Params, isAlike)
}

// evidenceOf runs a witness from main, and returns nil if it does not show the defect of q.
func (c *run) evidenceOf(ctx context.Context, q *task, w *lutra.Witness) *evidence {
	if c.rerunner == nil {
		o := &c.options.Search
		c.rerunner = &inspector{run: c, engine: symbolic.NewEngine(c.ir, nil), makers: nodesWhere(c.ir.Nodes, makesHeapObject)}
		c.rerunner.semantics = symbolic.Semantics{LazyLength: o.LazyLength, HavocExternals: o.HavocExternals, MallocMayFail: true, CallsMayFail: true}
	}
	return c.rerunner.inspect(ctx, w, []*task{q}, seedInstructions).evidenceFor(q)
}
