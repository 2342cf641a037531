package triage

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// A snapshot costs time in proportion to the report, so one after each verdict would be
// quadratic. In a long report, verdicts are passed on in batches.
const (
	// longReport is the most warnings for which each verdict is passed on by itself.
	longReport = 100
	// batches is into how many parts a longer report is divided.
	batches = 8
	// A part that is not full waits for leastWait, and for waitFactor times as long as the
	// last call of OnChange took.
	leastWait  = time.Second
	waitFactor = 20
)

// record holds the findings of a run, and tells its caller of them.
type record struct {
	findings Findings // without Results
	entries  []entry
	// longestSearch counts the instructions of the one whose hotspots the findings have.
	longestSearch int64
	warned        map[string]bool
	final         int // entries that need no more work

	onChange   func(*Findings)
	onProgress func(lutra.Progress)
	start      time.Time
	// untold counts the entries that have changed since OnChange was called, and due is when
	// it is told of them at the latest.
	untold int
	due    time.Time
}

// entry is one warning of the report. Warnings that are the same share a task.
type entry struct {
	index int
	task  *task
}

func (r *record) add(index int, q *task) {
	r.entries = append(r.entries, entry{index, q})
	q.copies++
	if q.outcome.isFinal() {
		r.final++
	}
}

// decide gives a task an outcome, unless it has a better one.
func (r *record) decide(q *task, outcome Outcome, result lutra.Result) {
	switch {
	case q.outcome == Refuted && outcome == Confirmed:
		r.warn("internal error: " + q.warning.Place() + " has both a proof and a witness; the witness counts. Please report this")
	case q.outcome.isFinal() || q.outcome == outcome:
		return
	case outcome.isFinal():
		r.final += q.copies
	}
	result.Verdict = outcome.Verdict()
	q.outcome, q.result = outcome, result
	r.untold += q.copies
	if len(r.entries) <= longReport || r.untold*batches >= len(r.entries) {
		r.tell()
	}
}

// tell calls OnChange.
func (r *record) tell() {
	r.untold = 0
	if r.onChange == nil {
		return
	}
	began := time.Now()
	r.onChange(r.snapshot(context.Canceled))
	r.due = time.Now().Add(max(leastWait, waitFactor*time.Since(began)))
}

func (r *record) warn(texts ...string) {
	for _, text := range texts {
		if !r.warned[text] {
			r.warned[text], r.findings.Warnings = true, append(r.findings.Warnings, text)
		}
	}
}

// noteHotspots keeps those of a search that was stopped, if no longer one has been.
func (r *record) noteHotspots(report *lutra.Report) {
	if work := report.Stats.Instructions; (report.Reason == symbolic.Timeout || report.Reason == symbolic.OutOfMemory) && work > r.longestSearch {
		r.findings.Hotspots, r.longestSearch = report.Hotspots, work
	}
}

// snapshot returns the findings as they would be if the run ended now, for a cause.
func (r *record) snapshot(cause error) *Findings {
	f := r.findings
	f.Results, f.Warnings, f.Stats = make([]Finding, len(r.entries)), slices.Clone(f.Warnings), symbolic.Stats{}
	f.Stats.Add(r.findings.Stats)
	for i, e := range r.entries {
		q := e.task
		result := q.result
		result.Target, result.Verdict = q.warning.Place(), q.outcome.Verdict()
		if q.outcome == Undecided && result.Reason == "" {
			result.Reason, result.Detail = whyUndecided(q, cause)
		}
		f.Results[i] = Finding{Result: result, Outcome: q.outcome, Warning: q.warning, Index: e.index, Source: q.source}
	}
	f.Complete = r.final == len(r.entries)
	return &f
}

// whyUndecided says first that the run ended, if it cut the task's work short.
func whyUndecided(q *task, cause error) (symbolic.Reason, string) {
	reason, detail := q.obstacle()
	if reason != "" && len(q.pending()) == 0 {
		return reason, detail
	}
	if reason != "" {
		detail = ". Besides, " + detail
	}
	if errors.Is(cause, context.DeadlineExceeded) {
		return symbolic.Timeout, "the time ran out; raise --timeout, or spread the report with --shard" + detail
	}
	if errors.Is(cause, lutra.ErrMemoryLimit) {
		return symbolic.OutOfMemory, "the memory ran out; raise --max-memory" + detail
	}
	return symbolic.Interrupted, "the run was stopped; --resume goes on from here" + detail
}

// progress reports on the whole run, given the progress of the current search.
func (r *record) progress(p lutra.Progress) {
	if r.untold > 0 && time.Now().After(r.due) {
		r.tell()
	}
	if r.onProgress == nil {
		return
	}
	var stats symbolic.Stats
	stats.Add(p.Stats)
	stats.Add(r.findings.Stats)
	p.Stats, p.Elapsed, p.Decided, p.Open = stats, time.Since(r.start), r.final, len(r.entries)-r.final
	r.onProgress(p)
}
