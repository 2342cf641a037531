package symbolic

import (
	"math"

	"github.com/lutra/lutra/solve"
)

// replaySlack is how many instructions a concrete run may take beyond those of the search
// that led to it, and skippedSlack how many more if that search skipped calls.
const (
	replaySlack  = 2_000_000
	skippedSlack = 20_000_000
)

// With Options.WholeRuns, a run that hits nothing new is cut off after so many further
// instructions, or as many as it has run if that is more, or so many further inputs.
const tailInstructions, tailInputs = 1_000_000, 1000

// confirm runs the program concretely on the model of path, and records what
// that run hits. s has hit the targets that open lists; arrived says whether the
// run has too, and settled whether nothing is left to ask. It reports whether s
// may go on.
func (x *Search) confirm(s *State, path *solve.Path, open func() []int, arrived func(*replayDriver) bool, settled func() bool) bool {
	n := s.top.at
	if s.aux != nil && !s.aux.fromEntry {
		for _, target := range open() {
			for _, h := range x.hooks.all {
				if h.Arrived != nil && s.status != ended {
					h.Arrived(s, target)
				}
			}
		}
		return x.stays(s, n)
	}

	o := newReplayDriver(x.options)
	o.model = path
	limit := replaySlack + 2*(s.steps+quantum)
	if s.widened {
		limit -= replaySlack
	} else if x.planRun.plan.maySkip() {
		limit += skippedSlack + 2*x.stats.Instructions
	}
	x.effort += x.checker.replayUntil(o, limit, arrived)
	o.publish(x.run)
	if settled() {
		return true
	}

	for _, h := range x.hooks.all {
		if h.Missed != nil && !x.run.stopped.Load() {
			if h.Missed(s, settled); !x.stays(s, n) {
				return false
			}
		}
	}
	why := obstacle{Approximation, "a path got here, but a concrete run of its input did not"}
	if x.run.stopped.Load() {
		why = x.run.whyStopped()
	}
	x.withholdProof(s, open(), why.reason, why.detail)
	return x.stays(s, n)
}

// replayUntil makes one concrete run, and returns the work that it took. Once it has
// arrived it goes on for as long again, so that many targets along one path do not
// each cost a run from the start.
func (x *Search) replayUntil(o *replayDriver, limit int64, arrived func(*replayDriver) bool) int64 {
	before := x.stats.Instructions + x.effort
	s := x.beginConcrete(o)
	const stride = 256
	mostInputs, hits := math.MaxInt, 0
	for there := false; s.status == queued && s.steps < limit && len(o.taken.Inputs) < mostInputs && !x.run.stopped.Load(); {
		x.advance(s, stride)
		if s.status != queued || there && (!x.options.WholeRuns || len(o.hits) == hits) || !arrived(o) {
			continue
		}
		switch there = true; {
		case x.options.WholeRuns:
			limit, mostInputs, hits = s.steps+max(s.steps, tailInstructions), len(o.taken.Inputs)+tailInputs, len(o.hits)
		case int(x.run.open.Load()) > len(o.targets):
			limit = 2 * s.steps
		default:
			limit = 0
		}
	}
	if s.status == queued {
		o.cutOff = s.steps
	}
	x.remove(s, Retired)
	return x.stats.Instructions + x.effort - before
}

// beginConcrete returns the one state of a concrete run.
func (x *Search) beginConcrete(o *replayDriver) *State {
	x.replay, x.mmu.OnUnknown = o, o.unknownByte
	s := x.stateAt(x.run.entry(), x.options.Entry != nil && !x.options.InitialGlobals)
	x.admit(s)
	s.status = queued
	return s
}

// publish gives the verdicts that a concrete run has earned.
func (o *replayDriver) publish(run *exploration) {
	var whole *Witness
	if run.options.WholeRuns && len(o.hits) > 0 {
		whole = o.witness()
	}
	for _, h := range o.hits {
		if whole != nil {
			h.result.Witness, h.result.CutOff = whole, o.cutOff
		}
		for _, target := range h.targets {
			run.decide(target, h.result)
		}
		if h.result.Fault != nil && run.options.AllFaults {
			run.addFault(h.result)
		}
	}
}
