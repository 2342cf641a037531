package triage

import (
	"cmp"
	"fmt"
	"slices"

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

	tries        int
	hadTurn      bool
	done, proved bool
	// reason and detail say what kept it from deciding.
	reason symbolic.Reason
	detail string
	// isRemote says that those are the engine's, and about a place on some way to the statement.
	isRemote bool
}

// setting is what attempts must have in common to share a search.
type setting struct {
	isLocal bool
	// sampled is for the search of sampling.go.
	sampled bool
	// byZeroOnly leaves out of a local proof the other fault of a division, which is to
	// overflow. It is tried after any search from main, which may find that one first.
	byZeroOnly bool
	entry      *icfg.Function // nil for that of the options
	// failing lets allocations and library calls fail. A proof needs it, and a witness is
	// better without.
	failing bool
	// afterFailure confines a search to the runs in which something has failed.
	afterFailure bool
	probed       bool
	detect       symbolic.FaultKind
}

// isShared reports whether a may run in one search with others. A filter ends the runs that
// its own warning has no use for.
func (a *attempt) isShared() bool { return !a.isLocal && !a.afterFailure && a.task.leak == nil }

// weight is its part of its warning's time, beside the other attempts. In a large program, most
// witnesses come from the sampling search.
func (a *attempt) weight() int {
	const ofSampling = 8
	if a.sampled && a.task.run.isLarge() {
		return ofSampling
	}
	return 1
}

// isLarge reports whether a symbolic search is unlikely to explore the whole program.
func (p *facts) isLarge() bool {
	const leastNodes = 1000
	return p.userNodes >= leastNodes
}

// mostEntries bounds the functions that one warning is searched from.
const mostEntries = 8

// plan lists the attempts at a warning.
func (c *run) plan(q *task) {
	q.attempts = append(q.attempts, &attempt{task: q, setting: setting{isLocal: true}})
	if q.reading.ByZero {
		q.attempts = append(q.attempts, &attempt{task: q, setting: setting{isLocal: true, byZeroOnly: true}})
	}
	switch name := q.nodes[0].Func.Name; {
	case c.entry == nil:
		c.planLibrary(q)
		c.planSampling(q)
	case slices.ContainsFunc(q.functions(), func(f *icfg.Function) bool { return c.called[f] }):
		// An entry that takes nothing, and lies above the warning, is a whole program.
		isProgram := c.startsAtMain() || len(c.entry.Params) == 0 && !slices.Contains(q.functions(), c.entry)
		c.planSearches(q, nil, (isProgram || q.isProvableFromEntry()) && !c.mayRunInEarlierHandler(q))
		c.planSampling(q)
	default:
		q.attempts = append(q.attempts, &attempt{
			task: q, done: true, reason: symbolic.Bound,
			detail: fmt.Sprintf("%s never calls %s, so nothing there was looked at; try Options.Entry %s", c.entryName(nil), name, name),
		})
	}
}

// mayRunInEarlierHandler reports whether a warning's code may run in a signal handler or a thread
// that was set up before the entry. A search from there knows of none.
func (c *run) mayRunInEarlierHandler(q *task) bool {
	return !c.startsAtMain() && !c.options.Search.InitialGlobals &&
		slices.ContainsFunc(q.functions(), func(f *icfg.Function) bool { return c.inHandlers()[f] })
}

// planLibrary plans the searches of a program that has no main.
func (c *run) planLibrary(q *task) {
	entries := c.waysInto(q.functions())
	var finders []*icfg.Function
	// The analyser's own start gives a witness with fewer assumptions.
	if len(q.waypoints) > 0 {
		if f := q.waypoints[0][0].Func; !f.Internal && slices.Contains(c.graph.Reachable(f), q.nodes[0].Func) {
			finders = append(finders, f)
		}
	}
	// An object that is handed to a caller can be lost only there.
	if q.leak != nil && q.leak.lostLater {
		if callers := functionsOf(c.graph.Callers(q.nodes[0].Func)); len(callers) > 0 && len(callers) <= mostEntries {
			finders = append(finders, c.waysInto(slices.DeleteFunc(callers, func(f *icfg.Function) bool { return f.Model || f.IsExternal() }))...)
		}
	}
	for i, f := range finders {
		if !slices.Contains(entries, f) && !slices.Contains(finders[:i], f) {
			c.planSearches(q, f, false)
		}
	}
	for _, f := range entries {
		c.planSearches(q, f, q.isProvableFromEntry())
	}
}

// isProvableFromEntry reports whether a search that starts at a function, with unknown
// arguments and variables, stands for every call of it. Those are never uninitialised, never
// dangle and are never the last pointer to an object, and the search ends before any caller
// could lose one.
func (q *task) isProvableFromEntry() bool {
	switch q.kind {
	case symbolic.Leak, symbolic.DescriptorLeak:
		return q.leak.own != nil && !q.leak.lostLater
	case symbolic.Uninitialised:
		return q.scope.variable != "" && !q.inCallees && !q.mayComeFromOutside()
	case symbolic.UseAfterFree:
		return false
	}
	return true
}

// mayComeFromOutside reports whether the variable of the proof's scope may be uninitialised
// because something outside its function is.
func (q *task) mayComeFromOutside() bool {
	f := q.nodes[0].Func
	variable, _ := soleRegister(q.nodes, q.scope.variable)
	if q.reading.Assigned && !q.reading.Copied {
		return slices.Contains(f.Params, variable)
	}
	outside := slices.Clone(f.Params)
	for _, n := range f.Nodes {
		if n.Dst != icfg.NoReg && n.Kind != icfg.Move && n.Kind != icfg.Assign && n.Kind != icfg.Undefine {
			outside = append(outside, n.Dst)
		}
	}
	return derivedFrom(f.Nodes, outside...)(icfg.Operand{Kind: icfg.InRegister, Reg: variable})
}

func (c *run) planSearches(q *task, entry *icfg.Function, proves bool) {
	finder := attempt{task: q, setting: setting{entry: entry, failing: c.options.Search.MallocMayFail || c.options.Search.CallsMayFail}, confirms: true}
	if q.kind.IsOptional() {
		finder.detect = q.kind
	}
	if q.leak != nil {
		finder.sites = q.leak.likely
	}
	failing := finder
	failing.failing = len(c.failures) > 0
	prover := failing
	prover.proves, prover.probed = proves, proves && c.needsProbe(q)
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
	var entries []*icfg.Function
	seen := map[*icfg.Function]bool{}
	for work := slices.Clone(functions); len(work) > 0 && len(entries) <= mostEntries; work = work[1:] {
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
	if len(entries) == 0 || len(entries) > mostEntries {
		return functions
	}
	return entries
}

func (c *run) entryName(entry *icfg.Function) string {
	entry = cmp.Or(entry, c.entry)
	if entry == c.ir.Start {
		return "main"
	}
	return entry.Name
}

func (q *task) pending() []*attempt {
	if q.outcome.isFinal() || q.of.outcome.isFinal() || q.of.isSettled {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(q.attempts), func(a *attempt) bool { return a.done })
}
