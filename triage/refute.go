package triage

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// veto is a reason, seen by any worker, not to refute a warning.
type veto struct{ why atomic.Pointer[string] }

func (v *veto) set(why string) { v.why.CompareAndSwap(nil, &why) }

func (v *veto) reason() string {
	if why := v.why.Load(); why != nil {
		return *why
	}
	return ""
}

const noSubject = "nothing here can fault on the value that the warning names"

// conclude deals with the results of a query that has not confirmed its warning. wasCut says
// that its turn ended before the search did.
func (c *run) conclude(a *query, results []lutra.Result, masking *maskingFaults, wasCut bool) {
	q := a.task
	a.reason, a.detail = c.counterexample(a, results)
	a.isRemote = false
	hasCounterexample, hasWitness := a.reason != "", false
	for _, t := range a.targets {
		r := results[t.index]
		hasWitness = hasWitness || t.confirms && r.Verdict == lutra.Reachable
		if r.Verdict != lutra.Unknown || hasCounterexample && !t.confirms {
			continue
		}
		// A search that had time left would come to the same again.
		a.done = !wasCut
		if !hasCounterexample && r.Reason != symbolic.Timeout && r.Reason != symbolic.Interrupted {
			a.reason, a.detail, a.isRemote = r.Reason, r.Detail, true
		}
		return
	}
	a.done = true
	if !hasWitness && a.failing && !a.afterFailure && (a.confirms || !hasCounterexample) {
		for _, other := range q.attempts {
			if !other.isLocal && !other.sampled && !other.proves && !other.done && other.entry == a.entry {
				other.done = true // it would explore some of the same paths
			}
		}
	}
	switch {
	case hasCounterexample:
	case a.afterFailure:
	case len(a.targets) == 0:
		a.reason, a.detail = symbolic.Unsupported, noSubject
	case !a.proves && a.entry == nil && c.startsAtMain(): // the search that proves has the reason
	case !a.proves:
		a.reason, a.detail = symbolic.Approximation, fmt.Sprintf("no run from %s has this fault, but its callers may bring it about; start from main, or write a harness", c.entryName(a.entry))
	default:
		a.reason, a.detail = c.reasonNotToRefute(a, results, masking)
		a.proved = a.reason == ""
		c.refuteIfProved(q)
	}
}

func (c *run) refuteIfProved(q *task) {
	var entries []string
	for _, a := range q.attempts {
		if a.proves && !a.proved {
			return
		} else if a.proves {
			entries = append(entries, c.entryName(a.entry))
		}
	}
	c.record.decide(q, Refuted, lutra.Result{Detail: "proved for every run from " + list(entries) + " that has no earlier fault"})
}

// counterexample describes a run that neither confirms the warning nor lets it be refuted,
// if the search has found one.
func (c *run) counterexample(a *query, results []lutra.Result) (symbolic.Reason, string) {
	q := a.task
	for _, t := range a.targets {
		switch r := results[t.index]; {
		case r.Verdict != lutra.Reachable:
		case t.unchecked != "":
			return symbolic.Unsupported, "the statement runs and no check fails, but " + t.unchecked
		case q.leak != nil:
			return symbolic.Approximation, fmt.Sprintf("a run through this line leaks the object from %s, but may lose it elsewhere, or the warning may mean another", r.Fault.Node.Pos)
		default:
			return symbolic.Approximation, q.describeOtherFault(r.Fault) + "; lutra.Reach with lutra.FaultAt gives its input"
		}
	}
	return "", ""
}

func (q *task) describeOtherFault(f *symbolic.Fault) string {
	switch {
	case !slices.Contains(q.nodes, f.Node):
		return fmt.Sprintf("code that this statement may call has a fault at %s, which may or may not be the one that is meant: %s", f.Node.Pos, f.Detail)
	case !q.hasCause(f):
		return fmt.Sprintf("the fault here is of another kind, %s: %s", f.Kind, f.Detail)
	case q.subject.inDoubt:
		return "a value here is at fault, but the warning may mean any of " + list(q.subject.expressions())
	}
	return "the value at fault here is not the one that the warning names"
}

// reasonNotToRefute says why a search whose targets are all unreachable does not refute the
// warning, if it does not.
func (c *run) reasonNotToRefute(a *query, results []lutra.Result, masking *maskingFaults) (symbolic.Reason, string) {
	if why := a.veto.reason(); why != "" {
		return symbolic.Unsupported, why + "; \"lutra check\" finds what comes of it"
	}
	var premises []string
	for _, t := range a.targets {
		for _, p := range results[t.index].Premises {
			if text := p.Condition(); !slices.Contains(premises, text) && (p != symbolic.OnArguments || c.readsArguments) {
				premises = append(premises, text)
			}
		}
	}
	if len(premises) > 0 {
		return symbolic.Bound, "there is no such fault, but only " + list(premises)
	}
	if unless := c.unexplored(cmp.Or(a.entry, c.entry)); unless != "" {
		return symbolic.Approximation, "there is no such fault, unless " + unless
	}
	if fault := masking.before(c.graph, cmp.Or(a.entry, c.entry), a.task.checks); fault != nil {
		return symbolic.Approximation, fmt.Sprintf("no run gets here, since each has a fault first, as at %s; mend that, and try again", fault.Pos)
	}
	if fault := masking.survivable(c.graph, a.task.checks); fault != nil {
		return symbolic.Approximation, fmt.Sprintf("a fault at %s may hide one here; mend that, and try again", fault.Pos)
	}
	return "", ""
}
