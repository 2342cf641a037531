package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

func (c *run) proveLocally(ctx context.Context, a *attempt) {
	claim := a.task.claim()
	claim.ByZeroOnly = a.byZeroOnly
	from, err := c.prover.Prove(ctx, claim)
	if a.done = err == nil || errors.Is(err, prove.ErrNotShown); err != nil {
		return
	}
	var names []string
	for _, f := range from {
		names = append(names, f.Name)
	}
	detail := "proved for any call of " + list(slices.Compact(names))
	if !slices.Equal(from, a.task.functions()) {
		detail += ", through which every call of " + a.task.nodes[0].Func.Name + " comes"
	}
	if a.byZeroOnly {
		detail = "that the divisor is not zero is " + detail + "; a division of the lowest number by -1 is not ruled out"
	}
	c.decide(a.task, lutra.Result{Verdict: lutra.Unreachable, Detail: detail})
}

// aim is an attempt within one search.
type aim struct {
	*attempt
	// target is the index of its fault among the targets, and shadow that of what else must
	// be unreachable for a proof. They may be the same.
	target, shadow int
	doubt          doubt
}

// search makes attempts that have one setting.
func (c *run) search(ctx context.Context, attempts []*attempt, alone bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	options, blocked := c.optionsFor(attempts[0], alone), newMaskingFaults()
	var aims []*aim
	for _, a := range attempts {
		aims = append(aims, c.addAim(&options, a))
	}
	if slices.ContainsFunc(attempts, func(a *attempt) bool { return a.proves }) {
		options.Extensions = append(options.Extensions, blocked)
	}
	options.Plans = withExtension(options.Plans, &options.Extensions)
	open := len(aims)
	options.OnProgress = func(p lutra.Progress) { c.progress(&p) }
	options.OnResult = func(r lutra.Result) {
		i := slices.IndexFunc(aims, func(a *aim) bool { return strconv.Itoa(a.target) == r.Target })
		if i < 0 || r.Verdict != lutra.Reachable || !aims[i].task.describes(r) {
			return
		}
		if aims[i].confirms {
			r.Detail = assumptions(r.Witness)
			c.decide(aims[i].task, r)
		}
		if open--; open == 0 {
			cancel() // only shadows are left
		}
	}
	report, err := lutra.Reach(ctx, c.program, options)
	if report == nil && attempts[0].entry == nil {
		return err
	}
	if report != nil {
		c.findings.Stats.Add(report.Stats)
		c.warn(report.Warnings...)
	}
	for _, a := range aims {
		if err != nil {
			a.done, a.reason, a.detail = true, symbolic.Unsupported, err.Error()
		} else if a.task.Verdict == lutra.Unknown {
			c.weigh(a, report.Results[a.target], report.Results[a.shadow], blocked, ctx.Err() != nil)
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

func (c *run) optionsFor(a *attempt, alone bool) lutra.Options {
	o := c.options.Search
	o.Timeout, o.MallocMayFail, o.Detect, o.Targets, o.Extensions = -1, a.failing, nil, nil, slices.Clone(o.Extensions)
	if a.entry != nil {
		o.Entry = a.entry.Pos.File + ":" + a.entry.Name
	}
	q := a.task
	waypoints := q.waypoints
	if q.leak != nil {
		waypoints = append(slices.Clone(waypoints), q.nodes)
	}
	isPlain := a.probed || q.leak != nil
	if isPlain {
		o.Plans, o.Extensions, o.Strategy = nil, nil, strategy.RoundRobin(forward.DFS(), forward.RandomPath(), forward.CovNew())
	}
	if (alone || q.leak != nil) && len(waypoints) > 0 && (isPlain || !a.proves && o.Strategy == nil && len(o.Plans) == 0) {
		o.Strategy = strategy.RoundRobin(alongTrace(waypoints), forward.RandomPath(), forward.DFS())
	}
	return o
}

func (c *run) addAim(o *lutra.Options, a *attempt) *aim {
	add := func(t symbolic.Target) int {
		t.Name = strconv.Itoa(len(o.Targets))
		o.Targets = append(o.Targets, lutra.AtNodes(t))
		return len(o.Targets) - 1
	}
	q, aimed := a.task, &aim{attempt: a}
	fault := symbolic.Target{Nodes: q.nodes, Fault: true, Kinds: []symbolic.FaultKind{q.kind}}
	if q.kind == symbolic.Uninitialised && strings.Contains(q.Warning.Message, "garbage") {
		fault.Kinds = append(fault.Kinds, symbolic.OutOfBounds) // clang's word covers both
	}
	if q.kind == symbolic.UseAfterFree {
		fault.Kinds = append(fault.Kinds, symbolic.InvalidFree) // a second free is a use too
	}
	if q.meant != nil {
		fault.Nodes = q.meant
	}
	if q.leak != nil {
		// A run that is bound for an abort must be seen to get there.
		fault.Nodes = slices.Concat(a.sites, c.stops)
		statement := q.nodes
		if a.confirms {
			statement = q.leak.losses
		}
		o.Extensions = append(o.Extensions, leakFilter{statement, q.functions(), a.sites, a.confirms, &aimed.doubt})
	}
	aimed.target = add(fault)
	switch aimed.shadow = aimed.target; {
	case !a.proves:
	case q.unchecked != "":
		aimed.shadow = add(symbolic.Target{Nodes: slices.Concat(q.checks, q.uncheckedNodes)})
	case q.meant != nil && q.variable == "": // the probe watches a variable
		aimed.shadow = add(symbolic.Target{Nodes: q.nodes, Fault: true, Kinds: append(relatedKinds(q.kind), q.kind)})
	case relatedKinds(q.kind) != nil:
		aimed.shadow = add(symbolic.Target{Nodes: q.nodes, Fault: true, Kinds: relatedKinds(q.kind)})
	}
	if a.probed {
		o.Extensions = append(o.Extensions, probe{q, c.width, &aimed.doubt})
	}
	return aimed
}

// weigh deals with an attempt that has not confirmed its warning.
func (c *run) weigh(a *aim, fault, shadow lutra.Result, blocked *maskingFaults, wasCut bool) {
	q := a.task
	if fault.Verdict == lutra.Reachable && !q.describes(fault) {
		a.done, a.reason, a.detail = true, symbolic.Approximation, q.otherFault(fault.Fault)
		return
	}
	for _, r := range [...]lutra.Result{fault, shadow} {
		if r.Verdict == lutra.Unknown {
			// A search that had time left would come to the same again.
			a.done = !wasCut
			if a.reason, a.detail = r.Reason, r.Detail; r.Reason == symbolic.Timeout || r.Reason == symbolic.Interrupted {
				a.reason = ""
			}
			return
		}
	}
	if a.done, a.reason = true, ""; !a.proves {
		return
	}
	if fault.Verdict == lutra.Unreachable {
		for _, other := range q.attempts {
			other.done = other.done || !other.isLocal && other.entry == a.entry
		}
	}
	if a.reason, a.detail = c.reasonNotToRefute(a, fault, shadow, blocked); a.reason != "" {
		return
	}
	a.proved = true
	var entries []string
	for _, other := range q.attempts {
		if other.proves && !other.proved {
			return
		} else if other.proves {
			entries = append(entries, c.entryName(other.entry))
		}
	}
	detail := "proved for every run from " + list(entries) + " that has no earlier fault"
	c.decide(q, lutra.Result{Verdict: lutra.Unreachable, Detail: detail})
}

// reasonNotToRefute says why a search that found no fault does not refute the warning, if it does not.
func (c *run) reasonNotToRefute(a *aim, fault, shadow lutra.Result, blocked *maskingFaults) (symbolic.Reason, string) {
	q := a.task
	switch {
	case fault.Verdict == lutra.Reachable:
		return symbolic.Approximation, fmt.Sprintf("a run through this line leaks the object from %s, but may lose it elsewhere, or the warning may mean another", fault.Fault.Node.Pos)
	case shadow.Verdict == lutra.Reachable && shadow.Fault != nil:
		return symbolic.Approximation, q.otherFault(shadow.Fault)
	case shadow.Verdict == lutra.Reachable:
		return symbolic.Unsupported, "the statement runs and no check fails, but " + q.unchecked
	case a.doubt.reason() != "":
		return symbolic.Unsupported, a.doubt.reason() + "; \"lutra check\" finds what comes of it"
	}
	var premises []string
	for _, p := range slices.Concat(fault.Premises, shadow.Premises) {
		if text := describePremise(p); !slices.Contains(premises, text) && (p != symbolic.OnArguments || c.readsArguments) {
			premises = append(premises, text)
		}
	}
	if len(premises) > 0 {
		return symbolic.Bound, "there is no such fault, but only for " + list(premises)
	}
	if masking := blocked.before(c.graph, cmp.Or(a.entry, c.entry), q.checks); masking != nil {
		return symbolic.Approximation, fmt.Sprintf("no run gets here, since each has a fault first, as at %s; mend that, and try again", masking.Pos)
	}
	if earlier := blocked.nearby(c.graph, q.checks); earlier != nil {
		return symbolic.Approximation, fmt.Sprintf("a fault at %s may hide one here; mend that, and try again", earlier.Pos)
	}
	return "", ""
}

func (q *task) otherFault(f *symbolic.Fault) string {
	if f.Kind == q.kind && q.meant != nil {
		return "the value at fault here is not the one that the warning names; \"lutra reach --fault\" gives its input"
	}
	return fmt.Sprintf("the fault here is of another kind, %s: %s; \"lutra reach --fault\" gives its input", f.Kind, f.Detail)
}

func describePremise(p symbolic.Premise) string {
	switch p {
	case symbolic.OnArguments:
		return "the arguments that were tried (--sym-args allows others)"
	case symbolic.OnStdin:
		return "the standard input as declared (--sym-stdin unbounded allows any)"
	case symbolic.OnFiles:
		return "the files as declared (--sym-file adds others)"
	}
	return "Lutra's fixed " + string(p)
}

// assumptions words what a witness relies on beyond its input.
func assumptions(w *lutra.Witness) string {
	var parts []string
	for _, a := range w.Assumes {
		var text string
		switch a.Kind {
		case symbolic.AssumesEntry:
			text = a.Site + " is called with the values shown, which its real callers may rule out"
		case symbolic.AssumesFailedAllocation:
			text = "an allocation fails"
		case symbolic.AssumesUninitialised:
			text = "uninitialised memory holds the values shown"
		case symbolic.AssumesExternal:
			text = "what has no definition gives the values shown"
		case symbolic.AssumesLayout:
			text = "objects lie where Lutra puts them"
		}
		if text != "" && !slices.Contains(parts, text) {
			parts = append(parts, text)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "assumes that " + strings.Join(parts, ", and that ")
}

func list(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// stopsOf returns the nodes at which a run ends with no search for leaks.
func stopsOf(program *icfg.Program) []*icfg.Node {
	return slices.DeleteFunc(slices.Clone(program.Nodes), func(n *icfg.Node) bool { return !n.Is(icfg.Abort) && !n.Is(icfg.Fail) })
}
