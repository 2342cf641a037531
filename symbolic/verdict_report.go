package symbolic

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lutra/lutra/internal/semantics"
)

// decide records the verdict on a target, unless it has one.
func (run *exploration) decide(target int, r Result) {
	run.mu.Lock()
	defer run.mu.Unlock()
	if run.decided[target].Swap(true) {
		return
	}
	r.Target = run.options.Targets[target].Name
	run.results[target] = r
	if run.options.OnResult != nil {
		run.options.OnResult(r)
	}
	if run.open.Add(-1) == 0 && !run.options.AllFaults {
		run.finish()
	}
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
	if run.options.OnResult != nil {
		run.options.OnResult(r)
	}
	if run.options.FirstFault {
		run.finish()
	}
}

// prove decides the targets for which a plan has recorded no obstacle. Every state of the plan
// must have ended or been abandoned.
func (run *exploration) prove(l *planRun) {
	if l.withdrawn.Load() {
		return
	}
	for i, m := range l.obstacles {
		if m.reason == "" {
			run.decide(i, Result{Verdict: Unreachable, Premises: premisesIn(l.rests[i])})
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
		report.Complete = report.Complete || exhausted && l.whole.reason == ""
	}
	if premises := semantics.Premises(run.premises.Load()); report.Complete && run.options.AllFaults {
		report.Premises = premisesIn(premises)
		if len(run.faults) == 0 && len(run.options.Targets) == 0 {
			report.Warnings = slices.Concat(report.Warnings, run.options.Inputs.undeclared(premises, report.Stats.Forks > 0))
		}
	}
	var whole obstacle
	for _, l := range run.plansByAuthority() {
		whole = cmp.Or(whole, l.whole)
	}
	if !report.Complete && !run.answered {
		whole = cmp.Or(whole, stop)
		report.Reason, report.Detail = whole.reason, whole.detail
	}
	for i, t := range run.options.Targets {
		if !run.decided[i].Load() {
			var m obstacle
			for _, l := range run.plansByAuthority() {
				m = cmp.Or(m, l.obstacles[i])
			}
			m = cmp.Or(m, stop)
			if m.reason == Bound && run.options.LoopBound > 0 {
				m.detail += "; the target is not reachable within the bound"
			}
			run.results[i] = Result{Target: t.Name, Verdict: Unknown, Reason: m.reason, Detail: m.detail}
		}
	}
	slices.SortFunc(run.faults, func(a, b Result) int {
		return cmp.Or(cmp.Compare(a.Fault.File, b.Fault.File), cmp.Compare(a.Fault.Line, b.Fault.Line), cmp.Compare(a.Fault.Kind, b.Fault.Kind))
	})
	report.Results = append(append([]Result{}, run.results...), run.faults...)
	return report
}

// plansByAuthority puts first the plans that ran to their end, whose obstacles say
// more than that the time ran out.
func (run *exploration) plansByAuthority() []*planRun {
	var done, others []*planRun
	for _, l := range run.plans {
		switch {
		case l.withdrawn.Load():
		case l.isExhausted() && (l.plan.isExact() || l.whole.reason != Approximation):
			done = append(done, l)
		default:
			others = append(others, l)
		}
	}
	return append(done, others...)
}

// whyStopped returns the cause to give for the states that are left.
func (run *exploration) whyStopped() obstacle {
	if errors.Is(run.ctx.Err(), context.DeadlineExceeded) {
		return obstacle{Timeout, "the time ran out; raise --timeout"}
	}
	return obstacle{Interrupted, "the search was stopped"}
}
