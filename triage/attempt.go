package triage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// attempt is one way to decide a warning. It is made again, with more time, until it is done.
type attempt struct {
	task *task
	setting
	// A witness counts if the attempt confirms. A warning is refuted once all of its
	// attempts that prove have done so.
	confirms, proves bool
	sites            []*icfg.Node // of a leak

	done, proved bool
	// reason and detail say what kept it from deciding.
	reason symbolic.Reason
	detail string
}

// setting is what attempts must have in common to share a search.
type setting struct {
	isLocal bool
	// byZeroOnly leaves out of a local proof the other fault of a division, which is to
	// overflow. It is tried after any search from main, which may find that one first.
	byZeroOnly bool
	entry      *icfg.Function // nil for that of the options
	// failing lets allocations fail. A proof needs it, and a witness is better without.
	failing bool
	probed  bool
	detect  symbolic.FaultKind
}

// plan lists the attempts at a warning.
func (c *run) plan(q *task) {
	q.fromMain = c.entry != nil && c.entry == c.ir.Start
	if q.leak == nil || q.leak.own != nil || q.unchecked != "" {
		q.attempts = append(q.attempts, &attempt{task: q, setting: setting{isLocal: true}})
	}
	if q.isOfZeroDivisor() && q.unchecked == "" {
		q.attempts = append(q.attempts, &attempt{task: q, setting: setting{isLocal: true, byZeroOnly: true}})
	}
	if c.entry != nil {
		if slices.ContainsFunc(q.functions(), func(f *icfg.Function) bool { return c.called[f] }) {
			c.planSearches(q, nil, true)
			return
		}
		name := q.nodes[0].Func.Name
		q.attempts = append(q.attempts, &attempt{
			task: q, done: true, reason: symbolic.Bound,
			detail: fmt.Sprintf("%s never calls %s, so nothing there was looked at; try --entry %s", c.entryName(nil), name, name),
		})
		return
	}
	entries := c.waysInto(q.functions())
	// The analyser's own start gives a witness with fewer assumptions.
	if len(q.waypoints) > 0 {
		if f := q.waypoints[0][0].Func; !slices.Contains(entries, f) && !f.Internal && slices.Contains(c.graph.Reachable(f), q.nodes[0].Func) {
			c.planSearches(q, f, false)
		}
	}
	for _, f := range entries {
		c.planSearches(q, f, true)
	}
}

func (c *run) planSearches(q *task, entry *icfg.Function, proves bool) {
	finder := attempt{task: q, setting: setting{entry: entry, failing: c.options.Search.MallocMayFail}, confirms: true}
	if q.kind.IsOptional() {
		finder.detect = q.kind
	}
	if q.leak != nil {
		finder.sites = q.leak.likely
	}
	failing := finder
	failing.failing = c.canFailToAllocate
	prover := failing
	prover.proves, prover.probed = proves, q.needsProbe()
	if q.leak != nil {
		prover.sites, prover.confirms = q.leak.possible, false
	}
	if finder.setting != prover.setting && (prover.confirms || finder.setting != failing.setting) {
		q.attempts = append(q.attempts, &finder)
	}
	if !prover.confirms {
		q.attempts = append(q.attempts, &failing)
	}
	if prover.confirms || prover.proves {
		q.attempts = append(q.attempts, &prover)
	}
}

// waysInto returns the nearest functions that code outside the program can call, and
// through one of which every run of the given ones comes.
func (c *run) waysInto(functions []*icfg.Function) []*icfg.Function {
	const most = 8
	var entries []*icfg.Function
	seen := map[*icfg.Function]bool{}
	for work := slices.Clone(functions); len(work) > 0; work = work[1:] {
		f := work[0]
		if seen[f] {
			continue
		}
		seen[f] = true
		callers := c.graph.Callers(f)
		if !f.Internal || f.AddressTaken || len(callers) == 0 {
			entries = append(entries, f)
			continue
		}
		for _, n := range callers {
			work = append(work, n.Func)
		}
	}
	if len(entries) == 0 || len(entries) > most {
		return functions
	}
	return entries
}

func (c *run) entryName(entry *icfg.Function) string {
	if entry = cmp.Or(entry, c.entry); entry == c.ir.Start {
		return "main"
	}
	return entry.Name
}

func (q *task) pending() []*attempt {
	if q.Verdict != lutra.Unknown {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(q.attempts), func(a *attempt) bool { return a.done })
}

// obstacle says why the warning is undecided. What more time would not lift goes first.
func (q *task) obstacle() (symbolic.Reason, string) {
	var best *attempt
	rank := func(a *attempt) int {
		switch {
		case a == nil || a.reason == "":
			return 0
		case !a.done:
			return 1
		case !a.proves:
			return 2
		}
		return 3
	}
	for _, a := range q.attempts {
		if rank(a) > rank(best) {
			best = a
		}
	}
	if best == nil {
		return "", ""
	}
	return best.reason, best.detail
}
