package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// Event is what a run may do that a search looks for: come to Node or, if Fault is set, have a fault
// of that kind whose [Fault.Node] it is.
type Event struct {
	Node  *icfg.Node
	Fault FaultKind
}

// Decider is how a strategy that reasons about the whole program at once gives its answers; see
// [Search.Deciding]. The engine checks a counterexample by a concrete run, but trusts Conclude and
// Exclude. The strategy must count its own effort, by [Search.Charge].
type Decider struct {
	x *Search
	// over says that the strategy has nothing more to do, and why is then its reason.
	over bool
	why  string
}

// decidersHeadStart is the work that other plans get, for each share, before a decider begins. They
// finish a small program within it.
const decidersHeadStart = 1_000_000

// Deciding returns a searcher that leaves its states to holder, and runs none of them. Each time
// that it is asked for one, it calls turn, which should do some ten thousand units of work.
// Strategies that share states with this searcher explore them as usual. A plan that has no such
// strategy ends when the decider gives up, or when all other plans have ended. No turn is taken
// beside an extension that may need every path.
func (x *Search) Deciding(holder Searcher, turn func(*Decider)) Searcher {
	x.scheduler.planRun.hasDeciders.Store(true)
	d := &deciderTurns{Searcher: holder, Decider: Decider{x: x}, turn: turn}
	if plan := x.Plan(); plan.Count(func(t Traits) bool { return !t.NeedsEveryPath }) < len(plan.Extensions) {
		d.GiveUp("an extension may need every path, and the strategy runs none")
	}
	return d
}

type deciderTurns struct {
	Searcher
	Decider
	turn      func(*Decider)
	started   bool
	idleTurns int
}

func (d *deciderTurns) Next() *State {
	c := &d.x.scheduler
	c.decided = true
	switch {
	case d.over:
		d.x.Charge(quantum) // so that a strategy which shares by work goes on to the others
		if d.idleTurns++; d.idleTurns >= patience && c.planRun.isDeciding() {
			c.afterTurn = func() { c.giveUpAll(Approximation, d.why) }
		}
	case !d.started && len(c.run.plans) > 1:
		d.started, c.delay = true, decidersHeadStart
	default:
		d.turn(&d.Decider)
	}
	return d.Searcher.Next()
}

// endDecidedQuantum takes the place of a quantum that a decider has used.
func (c *scheduler) endDecidedQuantum(s *State) {
	after := c.afterTurn
	c.decided, c.afterTurn = false, nil
	if after != nil {
		after()
	} else if s != nil && s.status == queued {
		c.dropIfHopeless(s)
	}
}

// isDeciding reports whether the plan has deciders, and has not run a state.
func (l *planRun) isDeciding() bool { return l.hasDeciders.Load() && !l.ranState.Load() }

// Wants reports whether the search still looks for an event. Once false, it stays so.
func (d *Decider) Wants(e Event) bool {
	if e.Fault == "" {
		return d.x.verdicts.isTarget(e.Node)
	}
	return d.x.Wants(e.Fault, e.Node)
}

// MayLeadOn is false only if the graph shows that no event which is looked for can follow from a
// stack, whose innermost node is about to run.
func (d *Decider) MayLeadOn(stack icfg.CallStack) bool {
	c := &d.x.scheduler
	distances := c.currentGoals().distances
	if distances == nil || c.run.options.AllFaults || distances.Reaches(stack) {
		return true
	}
	for n := range stack {
		if c.hasOpenFaultTarget(n) {
			return true
		}
	}
	return false
}

// Try runs the program concretely on the Inputs and Assumes of w, for at most about so many
// instructions. What the run hits is reachable. All else that it reads is zero.
func (d *Decider) Try(w *Witness, instructions int64) {
	v, c := &d.x.verdicts, &d.x.scheduler
	o := newReplayDriver(&v.run.options)
	o.given, o.model = &Witness{Inputs: w.Inputs}, c.states[slices.IndexFunc(c.states, func(s *State) bool { return s != nil })].path
	o.assumeGiven(w.Assumes)
	o.supply = func(Input) error { return nil }
	d.x.Charge(v.replayUntil(o, instructions, func(o *replayDriver) bool { return len(o.hits) > 0 && len(o.taken.Inputs) >= len(w.Inputs) }))
	if len(o.hits) > 0 {
		d.x.Advanced()
	}
	v.publish(o)
}

// AssumeExternal returns the entry of a witness that gives bytes of a variable which is defined
// nowhere, for [Decider.Try].
func AssumeExternal(variable *icfg.Site, offset uint64, bytes Bytes) Assumption {
	return Assumption{Kind: AssumesExternal, Site: siteName(variable.Pos, variable.Name), Offset: offset, Bytes: bytes}
}

// Conclude declares that no run has an event that the search looks for, unless it is among the
// possible ones. premises are those on which that rests, each the text of a [Premise].
func (d *Decider) Conclude(possible []Event, premises []string) {
	c, run := &d.x.scheduler, d.x.scheduler.run
	var rests semantics.Premises
	for _, name := range premises {
		if p, ok := semantics.PremiseNamed(name); ok {
			rests = rests.With(p)
		}
	}
	mayBeHit, isWhole := map[int]bool{}, true
	for _, e := range possible {
		targets := run.openTargets(e.Node)
		if e.Fault != "" {
			targets = run.openFaultTargets(e.Fault, e.Node)
		}
		for _, target := range targets {
			mayBeHit[target] = true
		}
		isWhole = isWhole && !d.Wants(e)
	}
	for target := range run.options.Targets {
		if run.isOpen(target) && !mayBeHit[target] {
			run.decide(target, Result{Verdict: Unreachable, Premises: run.premisesIn(rests)})
		}
	}
	if isWhole {
		run.premises.Or(uint32(rests))
		c.afterTurn = func() {
			for _, s := range c.states {
				if s != nil {
					c.end(s, Pruned)
				}
			}
		}
	}
}

// Exclude declares that no run hits one of [Options.Targets], by its index. why is for people to read.
func (d *Decider) Exclude(target int, why string) {
	d.x.scheduler.run.decide(target, Result{Verdict: Unreachable, Detail: why})
}

// GiveUp says that the strategy can do no more, and why.
func (d *Decider) GiveUp(why string) { d.over, d.why = true, why }
