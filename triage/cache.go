package triage

// This file makes triage incremental. The cache holds what an earlier run found for each warning,
// and no verdict is taken from it on trust:
//
//   - A witness is run again, and must have the warning's fault in today's code (cache_witness.go).
//   - A proof is kept only under a digest of all that it may have read (cache_digest.go). If that
//     has changed it is made again, before any search for a witness.
//   - An open warning stays open, which is never wrong. What is saved is the time of a search that
//     is likely to fail again, and the result says so.

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"
)

// Reuse says what a finding owes to [Options.Cache].
type Reuse string

// The kinds of reuse. A finding that has none was made afresh.
const (
	// KeptProof is for a proof of which nothing has changed.
	KeptProof Reuse = "proof"
	// RerunWitness is for an earlier witness that still has the fault.
	RerunWitness Reuse = "witness"
	// SkippedSearch is for an open warning whose code is as it was when a search of like length failed.
	SkippedSearch Reuse = "skipped-search"
	// BriefSearch is for one whose code has changed since, and that has had a part of the time.
	BriefSearch Reuse = "brief-search"
)

// reuseNotes end the detail of an open warning.
var reuseNotes = map[Reuse]string{
	SkippedSearch: "not searched again, since its code is as it was in an earlier run",
	BriefSearch:   "searched only briefly, since an earlier run had searched in full",
}

const (
	// A brief search has one part in so many of the time of a full one, and at least leastBrief.
	briefParts = 12
	leastBrief = time.Second
	// An earlier search stands for one that would be at most so many times as long.
	longerSearch = 4.0 / 3
	// One witness or proof may take one part in so many of the time to be found true again. All
	// together they may take half.
	recheckParts = 4
)

// cache is one run's use of a folder.
type cache struct {
	*digests
	folder *cacheFolder
	roots  *roots
	cases  []*cachedCase
	began  time.Time
	// budget is the time that the run had at its start, and zero if it has no limit.
	budget time.Duration
	due    time.Time // of the next checkpoint
}

// cachedCase is a case beside what the cache has for it.
type cachedCase struct {
	*warningCase
	key string
	// now has the digests of today's code. old is nil if there is no entry.
	now basis
	old *cacheEntry
}

// openCache gives the cases the verdicts that hold with no search.
func (r *roots) openCache(ctx context.Context) *cache {
	m := &cache{digests: newDigests(r), folder: &cacheFolder{path: r.options.Cache}, roots: r, began: r.record.start}
	if deadline, ok := ctx.Deadline(); ok {
		m.budget = max(deadline.Sub(m.began), 1)
	}
	rechecks, cancel := m.within(ctx, 2)
	defer cancel()
	seen := map[*warningCase]bool{}
	for _, e := range r.record.entries {
		isFromEarlier := len(e.tasks) == 0 && (e.outcome == Confirmed || e.outcome == Refuted)
		if seen[e.warningCase] || ctx.Err() != nil || e.pending() == 0 && !isFromEarlier {
			continue
		}
		seen[e.warningCase] = true
		k := &cachedCase{warningCase: e.warningCase, key: m.keyOf(e.warningCase), now: m.basisOf(e.warningCase)}
		if m.cases, k.old = append(m.cases, k), m.folder.read(k.key); k.old != nil && k.outcome == Undecided {
			m.recall(rechecks, k)
		}
	}
	r.record.warn(m.folder.problems()...)
	r.record.checkpoint = m.checkpoint
	return m
}

// within returns a context that ends after one part in so many of the budget.
func (m *cache) within(ctx context.Context, parts time.Duration) (context.Context, context.CancelFunc) {
	if m.budget == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, m.budget/parts)
}

func (m *cache) recall(whole context.Context, k *cachedCase) {
	old, isSame := k.old, k.now.Proof != "" && k.now.Proof == k.old.Proof
	switch {
	case old.Witness != nil:
		ctx, cancel := m.within(whole, recheckParts)
		defer cancel()
		if m.rerun(ctx, k); k.outcome != Undecided {
			k.reuse = RerunWitness
		}
	case isSame:
		k.outcome, k.result.Reason, k.result.Detail = old.Outcome, old.Reason, m.moved(old.Detail, old.Anchors)
		if k.outcome.isFinal() {
			k.reuse = KeptProof
			m.roots.record.final += k.copies
		} else if !m.needsNoFullSearch(k) {
			k.outcome, k.result.Reason, k.result.Detail = Undecided, "", ""
		}
	}
	if isSame && m.needsNoFullSearch(k) {
		k.reuse, k.isSettled = SkippedSearch, true
	}
}

// needsNoFullSearch reports whether k is as open as an earlier search left it, which was not much
// shorter than this run's would be.
func (m *cache) needsNoFullSearch(k *cachedCase) bool {
	old := k.old
	return old != nil && !k.outcome.isFinal() && k.outcome == old.Outcome && old.Search == k.now.Search &&
		(old.IsExhausted || m.budget > 0 && float64(m.budget) <= longerSearch*float64(old.Searched))
}

// schedule does the work that is left, and returns the cause of its end if that is a time limit of its own.
//
// A warning that is new, or has lost its verdict, may take all the time. One that an earlier search
// left open has a brief search. If the code near it has changed, it has its share of a full one first.
func (m *cache) schedule(ctx context.Context) (cause, err error) {
	if err := m.redo(ctx); err != nil {
		return nil, err
	}
	var searched time.Duration
	var far, near []*cachedCase
	for _, k := range m.cases {
		switch {
		case k.pending() == 0 || !m.needsNoFullSearch(k):
			continue
		case k.old.Near == k.now.Near:
			far = append(far, k)
		case k.old.IsExhausted:
			continue // its search is likely to end by itself again
		default:
			near = append(near, k)
		}
		searched, k.reuse = max(searched, k.old.Searched), BriefSearch
	}
	known := slices.Concat(far, near)
	if len(known) == 0 {
		return nil, m.roots.work(ctx)
	}
	full := min(searched, cmp.Or(m.budget, searched))
	brief := max(full/briefParts, leastBrief)
	early := ctx
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		early, cancel = context.WithDeadline(ctx, deadline.Add(-min(brief, time.Until(deadline)/2)))
		defer cancel()
	}
	share, cancel := context.WithTimeout(early, max(0, full-brief)/time.Duration(len(known))*time.Duration(len(near)))
	defer cancel()
	if err := errors.Join(m.workWithout(share, far), m.workWithout(early, known)); err != nil {
		return nil, err
	}
	last, cancel := context.WithTimeout(ctx, brief)
	defer cancel()
	err = m.workWithout(last, nil)
	return context.Cause(last), err
}

// workWithout takes rounds in which some cases have no part.
func (m *cache) workWithout(ctx context.Context, out []*cachedCase) error {
	for _, k := range m.cases {
		k.sitsOut = false
	}
	for _, k := range out {
		k.sitsOut = true
	}
	return m.roots.work(ctx)
}

// redo makes again the attempts that gave the earlier verdicts, where those have not been kept. It
// spares them the rounds in which they would be cut short.
func (m *cache) redo(whole context.Context) error {
	whole, cancel := m.within(whole, 2)
	defer cancel()
	olds := map[*warningCase]*cacheEntry{}
	for _, k := range m.cases {
		if k.sitsOut = k.old == nil || k.old.Outcome == k.outcome; !k.sitsOut {
			olds[k.warningCase] = k.old
		}
	}
	runs := m.roots.started()
	for _, c := range runs {
		c.proveTogether(whole)
	}
	for _, t := range turnsOf(runs, false) {
		t.attempts = slices.DeleteFunc(t.attempts, func(a *attempt) bool {
			old := olds[a.task.of]
			return old == nil || old.Outcome == a.task.of.outcome || !old.cameFrom(a)
		})
		if err := t.run.take(whole, t, cmp.Or(m.budget, time.Minute)/recheckParts, false); err != nil {
			return err
		}
	}
	for _, k := range m.cases {
		k.sitsOut = false
	}
	return nil
}

// cameFrom reports whether an attempt like a may have given the verdict of e.
func (e *cacheEntry) cameFrom(a *attempt) bool {
	if e.Witness != nil {
		return a.task.leak != nil && startsAsWitness(a, e.Witness)
	}
	return a.isLocal || a.proves && e.IsBySearch
}

// checkpoint saves now and then, so that a run which is killed, or which overruns its time and is
// left behind by its caller, loses little.
func (m *cache) checkpoint() {
	began := time.Now()
	if began.Before(m.due) {
		return
	}
	if !m.due.IsZero() {
		m.save(context.Canceled)
	}
	const parts = 16
	m.due = time.Now().Add(max(leastWait, min(cmp.Or(m.budget, time.Minute)/parts, time.Minute), waitFactor*time.Since(began)))
}

// save writes what the run has found, given why it ended.
func (m *cache) save(cause error) {
	for _, k := range m.cases {
		if e := m.entryOf(k, cause); e != nil {
			m.folder.write(k.key, e)
		}
	}
	m.folder.sweep()
	m.roots.record.warn(m.folder.problems()...)
}

// entryOf returns nil if the run has nothing to add to what the cache has.
func (m *cache) entryOf(k *cachedCase, cause error) *cacheEntry {
	isUnchanged := k.reuse == KeptProof || k.reuse == SkippedSearch && k.result.Witness == nil
	if isUnchanged || len(k.tasks) == 0 && k.old != nil && k.old.Outcome == k.outcome {
		return k.old
	}
	e := &cacheEntry{basis: k.now, Outcome: k.outcome, Reason: k.result.Reason, Detail: k.result.Detail, Witness: k.result.Witness, Program: k.program}
	isCut := false
	for _, q := range k.tasks {
		e.IsUncalled = e.IsUncalled || q.isUncalled && q.result.Witness == e.Witness
		e.IsBySearch = e.IsBySearch || slices.ContainsFunc(q.attempts, func(a *attempt) bool { return a.proved })
		isCut = isCut || slices.ContainsFunc(q.pending(), func(a *attempt) bool { return !a.hadTurn && !a.afterFailure })
	}
	switch isStopped := cause != nil && !errors.Is(cause, context.DeadlineExceeded); {
	case k.outcome.isFinal():
	case k.reuse == SkippedSearch || k.reuse == BriefSearch && !isStopped:
		e.Searched, e.IsExhausted = k.old.Searched, k.old.IsExhausted
	case k.pending() == 0 && !isStopped:
		e.Searched, e.IsExhausted = time.Since(m.began), true
	case k.reuse == BriefSearch:
		return nil // it has not had that
	case len(k.tasks) > 0 && !isCut:
		e.Searched = time.Since(m.began)
	case e.Witness == nil:
		return nil
	}
	if old := k.old; old != nil && old.basis == e.basis && old.Outcome == e.Outcome {
		e.Searched = max(e.Searched, old.Searched)
	}
	if e.Outcome == Undecided && e.Reason == "" {
		e.Reason, e.Detail = k.whyUndecided(context.DeadlineExceeded)
	}
	e.Anchors = m.anchorsOf(e)
	return e
}
