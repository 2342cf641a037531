package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// results are the coordinator's findings, into which it puts the workers'.
type results struct {
	mu       sync.Mutex
	findings triage.Findings
	// order has the report's index of each warning of the job. Neighbours in the code are
	// neighbours there, so that a group tends to share its functions and its searches.
	order []int
	// byIndex has those of findings.Results, and nil for the warnings of other shards.
	byIndex []*triage.Finding
	// stats has the latest counts of each session, and longest those of the one whose hotspots count.
	stats   map[string]symbolic.Stats
	longest int64
	// changed has a value if the findings have since they were last reported.
	changed chan struct{}
}

func newResults(known *triage.Findings, warnings []triage.Warning) *results {
	r := &results{findings: *known, byIndex: make([]*triage.Finding, len(warnings)), stats: map[string]symbolic.Stats{}, changed: make(chan struct{}, 1)}
	for i := range r.findings.Results {
		f := &r.findings.Results[i]
		if r.byIndex[f.Index] = f; f.Reason == symbolic.Interrupted {
			f.Reason = symbolic.Timeout // as a worker says of a warning that more time may decide
		}
	}
	for i := range warnings {
		r.order = append(r.order, i)
	}
	slices.SortStableFunc(r.order, func(a, b int) int {
		return cmp.Or(cmp.Compare(warnings[a].File, warnings[b].File), cmp.Compare(warnings[a].Line, warnings[b].Line))
	})
	r.changed <- struct{}{}
	return r
}

// firstRounds returns job.Rounds for a new job.
func (r *results) firstRounds() []byte {
	rounds := make([]byte, len(r.order))
	for i, index := range r.order {
		// What cannot be judged here counts as decided, whatever a worker might make of its path.
		if f := r.byIndex[index]; f == nil || !needsWork(f) {
			rounds[i] = decided
		}
	}
	return rounds
}

func needsWork(f *triage.Finding) bool {
	return !isFinal(f.Outcome) && f.Reused != triage.SkippedSearch && (f.Outcome != triage.Undecided || f.Reason == symbolic.Timeout)
}

// add takes findings of a session, whose indexes are the job's.
func (r *results) add(session string, part *triage.Findings) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if part.Program != r.findings.Program || part.Total != len(r.order) {
		return errors.New("a worker has sent verdicts on another program or report")
	}
	r.stats[session] = part.Stats
	if len(part.Hotspots) > 0 && part.Stats.Instructions > r.longest {
		r.findings.Hotspots, r.longest = part.Hotspots, part.Stats.Instructions
	}
	r.note(part.Warnings...)
	for _, f := range part.Results {
		old := r.byIndex[r.order[f.Index]]
		if old == nil {
			continue
		}
		if isFinal(old.Outcome) && isFinal(f.Outcome) && old.Outcome != f.Outcome {
			r.note("internal error: " + old.Target + " has both a proof and a witness; the witness counts. Please report this")
		}
		if strength(&f) > strength(old) || old.Outcome == triage.Undecided {
			f.Index, f.Target, f.Warning, f.Source, f.Fingerprint = old.Index, old.Target, old.Warning, old.Source, old.Fingerprint
			*old = f
		}
	}
	select {
	case r.changed <- struct{}{}:
	default:
	}
	return nil
}

// strength orders findings as one machine does. A witness outranks a proof.
func strength(f *triage.Finding) int {
	switch {
	case f.Outcome == triage.Confirmed:
		return 4
	case isFinal(f.Outcome):
		return 3
	case f.Outcome == triage.Conditional:
		return 2
	case f.Outcome != triage.Undecided:
		return 1
	}
	return 0
}

func (r *results) note(warnings ...string) {
	for _, text := range warnings {
		if !slices.Contains(r.findings.Warnings, text) {
			r.findings.Warnings = append(r.findings.Warnings, text)
		}
	}
}

// giveUp says why some warnings of the job get no more rounds.
func (r *results) giveUp(warnings []int, why string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.note(why)
	for _, i := range warnings {
		if f := r.byIndex[r.order[i]]; f != nil && f.Outcome == triage.Undecided {
			f.Reason, f.Detail = symbolic.Interrupted, why
		}
	}
}

// report calls OnChange and OnProgress after each change, until ctx ends. Since that takes time
// in proportion to the report, it then rests for twenty times as long, or for mostRest.
func (r *results) report(ctx context.Context, options triage.Options) {
	const mostRest = 5 * time.Second
	for start := time.Now(); ; {
		select {
		case <-r.changed:
		case <-ctx.Done():
			return
		}
		began, f := time.Now(), r.asStopped()
		if options.OnChange != nil {
			options.OnChange(f)
		}
		if show, final := options.Search.OnProgress, countFinal(f); show != nil {
			show(lutra.Progress{Elapsed: time.Since(start), Stats: f.Stats, Decided: final, Open: len(f.Results) - final})
		}
		select {
		case <-time.After(min(20*time.Since(began), mostRest)):
		case <-ctx.Done():
		}
	}
}

func countFinal(f *triage.Findings) (count int) {
	for i := range f.Results {
		if isFinal(f.Results[i].Outcome) {
			count++
		}
	}
	return count
}

// asTimedOut returns the findings of a job that has had its time.
func (r *results) asTimedOut(limitsEach bool) *triage.Findings {
	if limitsEach {
		return r.snapshot(symbolic.Timeout, "the time ran out; raise --each or --timeout")
	}
	return r.snapshot(symbolic.Timeout, "the time ran out; raise --timeout, or start more workers")
}

func (r *results) asStopped() *triage.Findings {
	return r.snapshot(symbolic.Interrupted, "the run was stopped; the same command goes on from here")
}

// snapshot gives a reason for the warnings that more time may decide.
func (r *results) snapshot(reason symbolic.Reason, detail string) *triage.Findings {
	r.mu.Lock()
	defer r.mu.Unlock()
	f := r.findings
	f.Results, f.Warnings, f.Stats = slices.Clone(f.Results), slices.Clone(f.Warnings), symbolic.Stats{}
	f.Stats.Add(r.findings.Stats)
	for _, stats := range r.stats {
		f.Stats.Add(stats)
	}
	for i := range f.Results {
		if result := &f.Results[i]; result.Reason == symbolic.Timeout && needsWork(result) {
			// What follows the first sentence is the obstacle that remains.
			_, obstacle, hasObstacle := strings.Cut(result.Detail, ". ")
			if result.Reason, result.Detail = reason, detail; hasObstacle {
				result.Detail += ". " + obstacle
			}
		}
	}
	f.Complete = countFinal(&f) == len(f.Results)
	return &f
}
