package triage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// warningCase is a warning in the whole build. Its outcome follows from those of its tasks.
type warningCase struct {
	warning     Warning
	source      string // the build's name for its file
	fingerprint string // see Finding.Fingerprint
	copies      int    // how often the report has it
	tasks       []*task
	// isNamed says that the build has several products, so that a result must say which it is about.
	isNamed bool
	// With a [Session] or a cache, sitsOut says that it is not in the current round, and isSettled that it
	// has been decided elsewhere.
	sitsOut, isSettled bool

	outcome Outcome
	result  lutra.Result
	program string // see Finding.Program
	reuse   Reuse
}

// unjudgeable returns what becomes of a warning on which no work can be done, for a cause.
func unjudgeable(w Warning, cause error) (Outcome, lutra.Result) {
	if w.Kind == "" && w.words().IsStyle() {
		return NoClaim, lutra.Result{Reason: symbolic.Unsupported, Detail: "this warning is about style or the analysis itself, and foretells no fault"}
	}
	if w.Kind == "" && w.words().IsHarmless() {
		return NoClaim, lutra.Result{Reason: symbolic.Unsupported, Detail: "what this warning describes has no effect on a run, though C does not allow it"}
	}
	return Undecided, lutra.Result{Reason: symbolic.Unsupported, Detail: cause.Error()}
}

func (k *warningCase) addTask(c *run, w Warning) *task {
	q := &task{warning: w, of: k, run: c, outcome: Undecided}
	c.prepare(q)
	k.tasks = append(k.tasks, q)
	return q
}

// keepTasksWhere drops the tasks that fail a test, unless all do.
func (k *warningCase) keepTasksWhere(passes func(*task) bool) {
	if slices.ContainsFunc(k.tasks, passes) {
		k.tasks = slices.DeleteFunc(k.tasks, func(q *task) bool { return !passes(q) })
	}
}

// pending sums the weights of the attempts that are left.
func (k *warningCase) pending() (weight int) {
	for _, q := range k.tasks {
		for _, a := range q.pending() {
			weight += a.weight()
		}
	}
	return weight
}

// unrefuted returns the tasks that stand in the way of a refutation.
func (k *warningCase) unrefuted() []*task {
	return slices.DeleteFunc(slices.Clone(k.tasks), func(q *task) bool { return q.outcome == Refuted || q.isImplied })
}

// conclude sets the outcome from those of the tasks. A witness in one root decides, and any
// other outcome must hold in all.
func (k *warningCase) conclude() {
	take := func(q *task) {
		k.outcome, k.result, k.program = q.outcome, q.result, ""
		if k.isNamed && q.result.Witness != nil {
			k.program = q.run.product.Name
		}
	}
	withOutcome := func(o Outcome) int { return slices.IndexFunc(k.tasks, func(q *task) bool { return q.outcome == o }) }
	switch open := k.unrefuted(); {
	case len(k.tasks) == 0:
	case withOutcome(Confirmed) >= 0:
		take(k.tasks[withOutcome(Confirmed)])
	case len(open) == 0:
		take(k.tasks[withOutcome(Refuted)])
		k.result.Detail = k.describeProofs()
	case withOutcome(Conditional) >= 0:
		take(k.tasks[withOutcome(Conditional)])
	case open[0].outcome != Undecided && !slices.ContainsFunc(open, func(q *task) bool { return q.outcome != open[0].outcome }):
		take(open[0])
	}
}

// describeProofs joins the details of the refutations.
func (k *warningCase) describeProofs() string {
	var details []string
	where := map[string][]string{}
	for _, q := range k.tasks {
		if detail := q.result.Detail; q.outcome == Refuted && !q.isImplied {
			details, where[detail] = appendNew(details, []string{detail}), appendNew(where[detail], []string{q.run.name()})
		}
	}
	for i, detail := range details {
		if len(details) > 1 || len(where[detail]) > 1 {
			details[i] = fmt.Sprintf("in %s, %s", list(where[detail]), detail)
		}
	}
	return strings.Join(details, "; ")
}

func (c *run) name() string {
	if c.product.Name == "" {
		return "the library"
	}
	return c.product.Name
}

// whyUndecided says first that the run ended, if it cut the work short.
func (k *warningCase) whyUndecided(cause error) (reason symbolic.Reason, detail string) {
	for _, q := range k.unrefuted() {
		if reason, detail = q.result.Reason, q.result.Detail; reason == "" {
			reason, detail = q.obstacle()
		}
		if reason != "" {
			if slices.ContainsFunc(k.tasks, func(other *task) bool { return other.run.name() != q.run.name() }) {
				detail = "in " + q.run.name() + ", " + detail
			}
			break
		}
	}
	if reason != "" && k.pending() == 0 {
		return reason, detail
	}
	if reason != "" {
		detail = ". Besides, " + detail
	}
	if errors.Is(cause, context.DeadlineExceeded) {
		return symbolic.Timeout, "the time ran out; raise Options.Timeout, or spread the report with Options.Shards" + detail
	}
	if errors.Is(cause, lutra.ErrMemoryLimit) {
		return symbolic.OutOfMemory, "the memory ran out; raise Options.MaxMemory" + detail
	}
	return symbolic.Interrupted, "the run was stopped; Options.Earlier goes on from here" + detail
}
