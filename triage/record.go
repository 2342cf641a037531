package triage

import (
	"context"
	"slices"
	"strings"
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

	// session ends with the [Session], if there is one. The sampling searches last until then.
	session context.Context

	onChange   func(*Findings)
	onProgress func(lutra.Progress)
	checkpoint func() // nil if there is no cache
	start      time.Time
	// untold counts the entries that have changed since OnChange was called, and due is when
	// it is told of them at the latest.
	untold int
	due    time.Time
}

// entry is one warning of the report. Warnings that are the same share a case.
type entry struct {
	index int
	*warningCase
}

func (r *record) add(index int, k *warningCase) {
	r.entries = append(r.entries, entry{index, k})
	k.copies++
	if k.outcome.isFinal() {
		r.final++
	}
}

// decide gives a task an outcome, unless it has a better one.
func (r *record) decide(q *task, outcome Outcome, result lutra.Result) {
	k := q.of
	if outcome == Confirmed && q.run.product.Private && !q.outcome.isFinal() {
		outcome, result = Conditional, q.settleAsUncalled(result)
	}
	switch {
	case (q.outcome == Refuted || k.outcome == Refuted) && outcome == Confirmed:
		r.warn("internal error: " + q.warning.Place() + " has both a proof and a witness; the witness counts. Please report this")
	case q.outcome.isFinal() || q.outcome == outcome && !q.isUncalled:
		return
	}
	result.Verdict = outcome.Verdict()
	q.outcome, q.result = outcome, result
	before := k.outcome
	k.conclude()
	if k.outcome == before {
		return
	}
	k.reuse = ""
	if k.outcome.isFinal() && !before.isFinal() {
		r.final += k.copies
	}
	r.untold += k.copies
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
		result := e.result
		result.Target, result.Verdict = e.warning.Place(), e.outcome.Verdict()
		if e.outcome == Undecided && result.Reason == "" {
			result.Reason, result.Detail = e.whyUndecided(cause)
		}
		if note := reuseNotes[e.reuse]; note != "" {
			result.Detail = strings.TrimPrefix(result.Detail+"; "+note, "; ")
		}
		f.Results[i] = Finding{Result: result, Outcome: e.outcome, Warning: e.warning, Index: e.index, Source: e.source, Program: e.program, Fingerprint: e.fingerprint, Reused: e.reuse}
	}
	f.Complete = r.final == len(r.entries)
	return &f
}

// progress reports on the whole run, given the progress of the current search.
func (r *record) progress(p lutra.Progress) {
	if r.untold > 0 && time.Now().After(r.due) {
		r.tell()
	}
	if r.checkpoint != nil {
		r.checkpoint()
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
