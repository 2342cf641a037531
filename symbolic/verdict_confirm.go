package symbolic

import (
	"math"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
)

// verdicts is one search's part in the verdicts of its plan. It confirms each hit by a
// concrete run, and records what is left unexplored.
type verdicts struct {
	machine *machine
	run     *exploration
	planRun *planRun
	runner  *runner // which the searches of one worker share
}

// replaySlack is how many instructions a concrete run may take beyond those of the search
// that led to it, and skippedSlack how many more if that search skipped calls.
const (
	replaySlack  = 2_000_000
	skippedSlack = 20_000_000
)

// replayStride is how many instructions a concrete run takes between looks at its hits.
const replayStride = 256

// With Options.WholeRuns, a run that hits nothing new is cut off after so many further
// instructions, or as many as it has run if that is more, or so many further inputs.
const tailInstructions, tailInputs = 1_000_000, 1000

func (v *verdicts) isTarget(n *icfg.Node) bool {
	return slices.ContainsFunc(v.run.nodeTargets[n], v.run.isOpen)
}

func (v *verdicts) wants(kind FaultKind, n *icfg.Node) bool { return v.run.wants(kind, n) }

func (v *verdicts) arrive(s *State) bool {
	n := s.top.at
	open := func() []int { return v.run.openTargets(n) }
	targets := open()
	return len(targets) == 0 || v.confirm(s, s.path, open,
		func(o *replayDriver) bool { return o.targets[targets[0]] },
		func() bool { return !v.isTarget(n) })
}

func (v *verdicts) report(s *State, path *solve.Path, fault *Fault, _ icfg.CallStack) bool {
	kind, n := fault.Kind, fault.Node
	return !v.wants(kind, n) || v.confirm(s, path,
		func() []int { return v.run.openFaultTargets(kind, n) },
		func(o *replayDriver) bool { return o.faults[faultAt{kind, n}] },
		func() bool { return !v.wants(kind, n) })
}

func (v *verdicts) missedFault(s *State, kind FaultKind, n *icfg.Node, why obstacle) {
	v.withholdProof(s, v.run.openFaultTargets(kind, n), why.reason, why.detail)
}

// confirm runs the program concretely on the model of path, and records what
// that run hits. s has hit the targets that open lists; arrived says whether the
// run has too, and settled whether nothing is left to ask. It reports whether s
// may go on.
func (v *verdicts) confirm(s *State, path *solve.Path, open func() []int, arrived func(*replayDriver) bool, settled func() bool) bool {
	n := s.top.at
	if s.aux != nil && !s.aux.fromEntry {
		for _, target := range open() {
			for _, h := range v.machine.hooks.all {
				if h.Arrived != nil && s.status != ended {
					h.Arrived(s, target)
				}
			}
		}
		return v.machine.stays(s, n)
	}

	o := newReplayDriver(&v.run.options)
	path = v.machine.runnable(s, path)
	o.model, o.blanks, o.schedule = path, s.heap.BlankValues(path.Eval), s.threads.schedule()
	limit := replaySlack + 2*(s.steps+quantum)
	if s.widened {
		limit -= replaySlack
	} else if v.planRun.plan.maySkip() {
		limit += skippedSlack + 2*v.machine.instructions
	}
	v.machine.effort += v.replayUntil(o, limit, arrived)
	if o.disturbed {
		// A witness that assumes nothing of volatile objects is the better one.
		calm := newReplayDriver(&v.run.options)
		calm.model, calm.blanks, calm.schedule, calm.undisturbed = path, o.blanks, o.schedule, true
		v.machine.effort += v.replayUntil(calm, o.steps+quantum, arrived)
		v.publish(calm)
	}
	v.publish(o)
	if settled() {
		return true
	}

	for _, h := range v.machine.hooks.all {
		if h.Missed != nil && !v.run.stopped.Load() {
			h.Missed(s, settled)
			if !v.machine.stays(s, n) {
				return false
			}
		}
	}
	why := obstacle{reason: Approximation, detail: "a path got here, but a concrete run of its input did not"}
	if s.layoutBits > 0 {
		why.detail += "; the path may depend on where objects lie"
	}
	if v.run.stopped.Load() {
		why = v.run.whyStopped()
	}
	v.withholdProof(s, open(), why.reason, why.detail)
	return v.machine.stays(s, n)
}

// replayUntil makes one concrete run, and returns the work that it took. Once it has
// arrived it goes on for as long again, so that many targets along one path do not
// each cost a run from the start.
func (v *verdicts) replayUntil(o *replayDriver, limit int64, arrived func(*replayDriver) bool) int64 {
	before := v.runner.work()
	s := v.runner.begin(o, &v.run.options.Inputs)
	mostInputs, hits := math.MaxInt, 0
	for there := false; s.status == queued && s.steps < limit && len(o.taken.Inputs) < mostInputs && !v.run.stopped.Load(); {
		o.steps = s.steps + replayStride
		v.runner.advance(s, replayStride)
		if s.status != queued || there && (!v.run.options.WholeRuns || len(o.hits) == hits) || !arrived(o) {
			continue
		}
		there = true
		switch {
		case v.run.options.WholeRuns:
			limit, mostInputs, hits = s.steps+max(s.steps, tailInstructions), len(o.taken.Inputs)+tailInputs, len(o.hits)
		case int(v.run.open.Load()) > len(o.targets):
			limit = 2 * s.steps
		default:
			limit = 0
		}
	}
	if s.status == queued {
		o.cutOff = s.steps
	}
	v.runner.end(s, Retired)
	return v.runner.work() - before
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
