package symbolic

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/internal/semantics"
)

// decide records the verdict on a target, unless it has one. A witness outranks a proof.
func (run *exploration) decide(target int, r Result) {
	run.mu.Lock()
	defer run.mu.Unlock()
	r.Target = run.options.Targets[target].Name
	overturns := r.Verdict == Reachable && run.results[target].Verdict == Unreachable
	if !run.isOpen(target) && !overturns {
		return
	}
	run.decided[target].Store(true)
	run.results[target] = r
	run.witnessed[target].Store(r.Verdict == Reachable)
	if run.options.OnResult != nil {
		run.options.OnResult(r)
	}
	if overturns {
		run.contradict(r.Target + " was proved unreachable, and then a concrete run hit it")
	} else if run.open.Add(-1) == 0 && !run.options.AllFaults {
		run.finish()
	}
}

// contradict warns of a wrong proof. The caller holds the lock.
func (run *exploration) contradict(what string) {
	run.contradicted = true
	run.warnings = append(run.warnings, "WRONG PROOF: "+what+". The witness stands. This is a bug in Lutra or in an "+
		"extension, and the other proofs of this search are in doubt: please report it")
}

// addFault records a fault for Options.AllFaults, unless it is known.
func (run *exploration) addFault(r Result) {
	run.mu.Lock()
	defer run.mu.Unlock()
	if run.options.FirstFault && len(run.faults) > 0 {
		return
	}
	if _, known := run.found.LoadOrStore(keyOf(r.Fault.Kind, r.Fault.Node), true); known {
		return
	}
	r.Target = r.Fault.Node.Pos.String()
	run.faults = append(run.faults, r)
	if run.completed.Load() {
		run.contradict("a plan had explored everything without finding the " + r.Fault.String())
	}
	if run.options.OnResult != nil {
		run.options.OnResult(r)
	}
	if run.options.FirstFault {
		run.finish()
	}
}

// unchecked returns the kinds that were passed over, if the report may be read to say that
// there is no fault of any kind.
func (run *exploration) unchecked() (kinds []FaultKind) {
	o := &run.options
	matters := o.AllFaults
	for i, t := range o.Targets {
		matters = matters || t.Fault && len(t.Kinds) == 0 && run.results[i].Verdict == Unreachable
	}
	if !matters {
		return nil
	}
	for _, kind := range semantics.OptionalKinds() {
		if !slices.Contains(o.Detect, FaultKind(kind)) && semantics.MayHave(run.engine.program, kind) {
			kinds = append(kinds, FaultKind(kind))
		}
	}
	return kinds
}

// prove decides the targets for which a plan has recorded no obstacle. Every state of the plan
// must have ended or been abandoned.
func (run *exploration) prove(l *planRun) {
	if l.withdrawn.Load() {
		return
	}
	for i, m := range l.obstacles {
		if m.reason == "" && !l.unfinished[i] {
			run.decide(i, Result{Verdict: Unreachable, Premises: run.premisesIn(l.rests[i])})
		}
	}
}

func (run *exploration) report() *Report {
	stop := run.whyStopped()
	report := &Report{Stats: run.progress().Stats, Warnings: run.warnings}
	for _, l := range run.plans {
		exhausted := l.isExhausted()
		if run.failure != nil || l.withdrawn.Load() {
			continue // a state may have been lost half way through a node
		}
		if run.open.Load() > 0 || !run.answered {
			l.abandon(stop)
			run.prove(l)
		}
		report.Complete = report.Complete || exhausted && l.isWhole()
	}
	report.Complete = report.Complete && !run.contradicted
	if premises := semantics.Premises(run.premises.Load()); report.Complete && run.options.AllFaults {
		report.Premises = run.premisesIn(premises)
		if len(run.faults) == 0 && len(run.options.Targets) == 0 {
			report.Warnings = slices.Concat(report.Warnings, run.options.Inputs.undeclared(premises, report.Stats.Forks > 0))
		}
	}
	if !report.Complete && !run.answered {
		report.Reason, report.Detail = run.whyUnknown(func(l *planRun) (obstacle, bool) { return l.whole, l.stopped })
	}
	for i, t := range run.options.Targets {
		if run.isOpen(i) {
			reason, detail := run.whyUnknown(func(l *planRun) (obstacle, bool) { return l.obstacles[i], l.unfinished[i] })
			if reason == Bound && run.options.LoopBound > 0 {
				detail += "; the target is not reachable within the bound"
			}
			run.results[i] = Result{Target: t.Name, Verdict: Unknown, Reason: reason, Detail: detail}
		}
	}
	slices.SortFunc(run.faults, func(a, b Result) int {
		return cmp.Or(cmp.Compare(a.Fault.File, b.Fault.File), cmp.Compare(a.Fault.Line, b.Fault.Line), cmp.Compare(a.Fault.Kind, b.Fault.Kind))
	})
	report.Unchecked, report.Hotspots = run.unchecked(), run.hotspots()
	report.Results = append(append([]Result{}, run.results...), run.faults...)
	return report
}

// whyStopped returns the cause to give for the states that are left.
func (run *exploration) whyStopped() obstacle {
	switch cause := context.Cause(run.ctx); {
	case errors.Is(cause, context.DeadlineExceeded), errors.Is(run.ctx.Err(), context.DeadlineExceeded):
		return obstacle{reason: Timeout, detail: "the time ran out; raise Options.Timeout"}
	case errors.Is(cause, memlimit.ErrExceeded):
		return obstacle{reason: OutOfMemory, detail: "the memory ran out; raise Options.MaxMemory"}
	}
	return obstacle{reason: Interrupted, detail: "the search was stopped"}
}

// whyUnknown returns the obstacle that matters to a question, given what stands before it
// in each plan and whether that plan was stopped with work on it left.
//
// A plan that has no work left shows that more time would not help, unless it has only
// its own approximations to blame. Without such a plan, a timeout comes first.
func (run *exploration) whyUnknown(in func(*planRun) (m obstacle, unfinished bool)) (Reason, string) {
	var ofProgram, ofTechnique obstacle
	anyUnfinished := false
	for _, l := range run.plans {
		m, unfinished := in(l)
		if l.withdrawn.Load() || run.isSecondary(l) {
			continue
		}
		anyUnfinished = anyUnfinished || unfinished
		switch {
		case m.reason == Approximation && !l.plan.isExact() && len(run.plans) > 1:
			ofTechnique = cmp.Or(ofTechnique, m)
		case m.reason != "" && m.reason != OutOfMemory && !unfinished:
			return m.reason, m.String()
		default:
			ofProgram = cmp.Or(ofProgram, m)
		}
	}
	stop, m := run.whyStopped(), cmp.Or(ofProgram, ofTechnique)
	switch {
	case m.reason != "" && !anyUnfinished || ofProgram.reason != "" && stop.reason == Interrupted:
		return m.reason, m.String()
	case ofProgram.reason != "":
		return stop.reason, stop.detail + "; a proof is also prevented by " + ofProgram.String()
	}
	return stop.reason, stop.detail
}
