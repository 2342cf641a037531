package triage

import (
	"context"
	"slices"
	"strconv"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/setup"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// query is an attempt within one search. A proof needs all of its targets to be unreachable.
type query struct {
	*attempt
	targets []target
	// veto is set by the query's extensions.
	veto veto
}

// target is a target of the search, and what it means to reach it.
type target struct {
	index    int
	confirms bool
	// unchecked, if it is set, says why reaching the target's nodes prevents a proof.
	unchecked string
}

// search makes attempts that have one setting. Their turn ends with ctx, and the run with whole.
func (c *run) search(whole, ctx context.Context, attempts []*attempt, alone bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	options, masking := c.optionsFor(attempts[0], alone), newMaskingFaults()
	queries, confirmedBy := make([]*query, len(attempts)), map[string]*query{}
	for i, a := range attempts {
		queries[i] = c.addQuery(&options, a)
		a.tries++
		for _, t := range queries[i].targets {
			if t.confirms {
				confirmedBy[strconv.Itoa(t.index)] = queries[i]
			}
		}
	}
	if len(options.Targets) == 0 {
		for _, a := range attempts {
			a.done, a.reason, a.detail = true, symbolic.Unsupported, noSubject
		}
		return nil
	}
	if slices.ContainsFunc(attempts, func(a *attempt) bool { return a.proves }) {
		options.Extensions = append(options.Extensions, masking)
	}
	options.Plans = withExtension(options.Plans, &options.Extensions)
	open := len(queries)
	options.OnProgress = c.record.progress
	options.OnResult = func(r lutra.Result) {
		a := confirmedBy[r.Target]
		if a == nil || a.done || r.Verdict != lutra.Reachable {
			return
		}
		c.takeWitness(whole, a.attempt, r)
		c.planFailureSearch(a.attempt)
		if a.done {
			open--
		}
		if open == 0 {
			cancel() // only the targets of proofs are left
		}
	}
	report, err := lutra.Reach(ctx, c.program, options)
	if report == nil && attempts[0].entry == nil {
		return err
	}
	if report != nil {
		c.record.findings.Stats.Add(report.Stats)
		c.record.warn(report.Warnings...)
		c.record.noteHotspots(report)
	}
	for _, a := range queries {
		if err != nil {
			a.done, a.reason, a.detail = true, symbolic.Unsupported, err.Error()
		} else if !a.done {
			c.conclude(a, report.Results, masking, ctx.Err() != nil)
		}
	}
	return nil
}

// withExtension moves the extensions into each of the caller's own plans, if there are any.
func withExtension(plans []symbolic.Plan, extensions *[]symbolic.Extension) []symbolic.Plan {
	plans = slices.Clone(plans)
	for i := range plans {
		plans[i].Extensions = slices.Concat(plans[i].Extensions, *extensions)
	}
	if len(plans) > 0 {
		*extensions = nil
	}
	return plans
}

// entryOption returns the Options.Entry of an attempt.
func (c *run) entryOption(a *attempt) string {
	if a.entry == nil {
		return c.options.Search.Entry
	}
	return a.entry.Pos.File + ":" + a.entry.Name
}

func (c *run) optionsFor(a *attempt, alone bool) lutra.Options {
	o := c.options.Search
	o.Timeout, o.Detect, o.Targets, o.Extensions = -1, nil, nil, slices.Clone(o.Extensions)
	o.MallocMayFail, o.CallsMayFail = a.failing, a.failing
	o.Entry = c.entryOption(a)
	q := a.task
	waypoints := q.waypoints
	if q.leak != nil {
		waypoints = append(slices.Clone(waypoints), q.nodes)
	}
	needsEveryPath := a.probed || a.afterFailure || q.leak != nil
	if needsEveryPath {
		o.Plans, o.Extensions, o.Strategy = nil, nil, plainStrategy()
	}
	// The portfolio takes longer to set up than most searches of one function take to finish.
	if len(c.tasks) > longReport && a.entry != nil && a.tries == 0 && o.Strategy == nil && len(o.Plans) == 0 {
		o.Strategy = plainStrategy()
	}
	if (alone || q.leak != nil) && len(waypoints) > 0 && (needsEveryPath || !a.proves && o.Strategy == nil && len(o.Plans) == 0) {
		o.Strategy = strategy.RoundRobin(alongTrace(waypoints), forward.RandomPath(), forward.DFS())
		if !needsEveryPath && a.entry == nil {
			o.Plans, o.Strategy = setup.WithSamples(o.Strategy, o.Extensions), nil
		}
	}
	return o
}

func plainStrategy() symbolic.Strategy {
	return strategy.RoundRobin(forward.DFS(), forward.RandomPath(), forward.CovNew())
}

// addQuery adds the targets and the extensions of an attempt to the options of a search.
func (c *run) addQuery(o *lutra.Options, a *attempt) *query {
	q, added := a.task, &query{attempt: a}
	// A smaller witness has the same fault, but perhaps not by the path or the value that confirms.
	o.KeepWitnesses = o.KeepWitnesses || q.leak != nil || a.entry != nil || q.subject.inDoubt
	add := func(meaning target, nodes []*icfg.Node, kinds ...symbolic.FaultKind) {
		if len(nodes) > 0 {
			meaning.index = len(o.Targets)
			o.Targets = append(o.Targets, lutra.AtNodes(symbolic.Target{Name: strconv.Itoa(meaning.index), Nodes: nodes, Fault: len(kinds) > 0, Kinds: kinds}))
			added.targets = append(added.targets, meaning)
		}
	}
	if q.leak != nil {
		// A run that is bound for an abort must be seen to get there.
		add(target{confirms: a.confirms}, slices.Concat(a.sites, c.stops), q.kind)
		o.Extensions = append(o.Extensions, c.newLeakFilter(added))
		for _, u := range slices.Concat(q.unchecked, q.leak.uncheckedInSearch) {
			if a.proves {
				add(target{unchecked: u.why}, u.nodes)
			}
		}
		return added
	}
	var below []*icfg.Node
	if q.inCallees && (a.proves || q.isConfirmedBelow()) {
		below = c.below(q.nodes)
	}
	add(target{confirms: true}, q.subject.nodes(), q.faultKinds()...)
	if q.isConfirmedBelow() {
		add(target{confirms: true}, below, q.faultKinds()...)
	}
	if a.afterFailure {
		o.Extensions = append(o.Extensions, failureFilter{q.checks, c.failures})
	}
	if !a.proves {
		return added
	}
	kinds := slices.Concat(relatedKinds[q.kind], q.faultKinds())
	// The probe watches a variable, so its neighbours in the statement may be uninitialised.
	if q.scope.variable != "" {
		add(target{}, q.nodes, relatedKinds[q.kind]...)
		add(target{}, below, kinds...)
	} else if len(kinds) > 1 || len(below) > 0 || !slices.Equal(q.subject.nodes(), q.checks) {
		add(target{}, slices.Concat(q.nodes, below), kinds...)
	}
	for _, u := range c.uncheckedInSearch(q, below) {
		add(target{unchecked: u.why}, u.nodes)
	}
	if a.probed {
		o.Extensions = append(o.Extensions, c.newProbe(added, below))
	}
	return added
}

// isConfirmedBelow reports whether a fault in a callee is the only thing that the warning can mean.
func (q *task) isConfirmedBelow() bool {
	return q.inCallees && !q.subject.isNamed && len(q.subject.operands) == 0
}
