package symbolic

// The search over schedules. Its partial-order reduction learns where threads conflict, as CHESS does
// (Musuvathi and Qadeer, PLDI 2007, with the points that races reveal).
//
// A point is contended once a step that began there has been seen to conflict with a step of another
// thread that nothing orders with it. A thread takes its other steps at once, in any order, since they
// commute with all that others do. Only when each thread waits, or stands at a contended point, does
// the search try every thread. A conflict at a point that was not known to be contended makes the round
// stale, and a new round starts from where the second thread started. A round that ends without one has
// met every behaviour: a run that it left out would have a first such conflict, and it meets all runs up to that.
//
// A state that has been met before in its round is ended (threads_fingerprint.go). The other threads of a choice
// are deferred, and taken up in order of how often their paths depart from the default (delay bounding;
// Emmi, Qadeer and Rakamarić, POPL 2011). A preemption is such a departure, so their number rises step by step.

import (
	"fmt"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
)

const (
	// A thread pauses after a slice of uncontended steps, since it may be spinning. Its slices then double.
	firstSlice, longestSlice = 16, 4096
	// longestStreak is how many choices in a row go to one thread by default.
	longestStreak = 32
	// A state with one way to go is looked up only at one choice in so many, to find cycles.
	lookUpPeriod = 8
)

// searchPosition is where a state stands in the search over schedules.
type searchPosition struct {
	round *round
	// counted says that the round knows of the state, and deferred that it waits in a queue of the search.
	counted, deferred bool
	// alternative is the one to take at the current choice.
	alternative int
	// last is the thread of the last choice, and streak counts the choices in a row that it has had.
	last, streak         int
	delays, preemptions  int
	choicesWithoutLookUp int
	prints               prints
}

// alternative is one way to go on from a choice.
type alternative struct {
	thread int
	wake   Wake
	// unpauses says that all threads which have paused go on, of which thread is the first.
	unpauses bool
}

// choose picks the next thread of s, or ends s.
func (x *scheduleSearch) choose(s *State) {
	m, ts := x.machine, s.threads
	at := &ts.searching
	if s.aux != nil || at.round.isOver {
		x.end(s, Retired)
		return
	}
	x.count(s)
	isFirstVisit := at.alternative == 0
	if isFirstVisit && x.runUncontended(s) {
		return
	}
	all := x.alternatives(s)
	if isFirstVisit {
		if stuck := m.stuckThreads(s); stuck != nil && !m.reportDeadlock(s, stuck) {
			return
		}
		if len(all) == 0 {
			x.end(s, Exited)
			return
		}
		if x.hasMet(s, len(all) > 1) {
			x.end(s, Pruned)
			return
		}
	}
	if all = x.withinBound(s, all); s.status == ended {
		return
	}
	if at.alternative+1 < len(all) {
		x.deferRest(s)
	}
	x.take(s, all[at.alternative])
}

// runUncontended resumes a thread whose next step needs no choice, and reports whether there is one.
func (x *scheduleSearch) runUncontended(s *State) bool {
	ts := s.threads
	for i := range ts.from(ts.running) {
		if t := ts.all[i]; t.status == active && !t.isDue() && x.machine.isEnabled(s, t) && !ts.searching.round.isContended(t.next.point) {
			ts.own(i).left--
			x.machine.resume(s, i, "", false)
			return true
		}
	}
	return false
}

// isDue reports whether t has used up its slice. It then runs on to the head of a loop, if it comes to
// one, so that a thread which spins pauses in the same state each time.
func (t *thread) isDue() bool { return t.left <= 0 && (t.next.isIteration || t.left <= -longestSlice) }

func (ts *threads) isPaused(t *thread) bool {
	return t.status == active && t.isDue() && !ts.searching.round.isContended(t.next.point)
}

// alternatives lists the ways to go on, the default first. It depends on the state alone.
func (x *scheduleSearch) alternatives(s *State) []alternative {
	m, ts := x.machine, s.threads
	at := &ts.searching
	first := at.last
	if t := ts.all[first]; at.streak >= longestStreak || ts.isPaused(t) {
		first++
	}
	all, rare, unpauses := x.buffer[:0], []alternative(nil), false
	for i := range ts.from(first) {
		switch t := ts.all[i]; {
		case t.status == halted && m.detect.Leak && semantics.FindsLeaks(s.topOf(i).at, m.settings.Entry):
			rare = append(rare, alternative{thread: i}) // others may have lost an object since it halted
		case t.status != active:
		case !m.isEnabled(s, t):
			for _, wake := range [...]Wake{WakesOnTimeout, WakesSpuriously} {
				if wake.isAllowedBy(t.next.sync) {
					rare = append(rare, alternative{thread: i, wake: wake})
				}
			}
		case !ts.isPaused(t):
			all = append(all, alternative{thread: i})
		case !unpauses:
			all, unpauses = append(all, alternative{thread: i, unpauses: true}), true
		}
	}
	x.buffer = append(all, rare...)
	return x.buffer
}

// preempts reports whether an alternative leaves the last thread, though that could go on.
func (x *scheduleSearch) preempts(s *State, a alternative) bool {
	ts := s.threads
	last := ts.all[ts.searching.last]
	goesOn := a.thread == ts.searching.last || a.unpauses && ts.isPaused(last)
	return !goesOn && x.machine.isEnabled(s, last)
}

// withinBound drops the alternatives that Options.Preemptions rules out. It leaves at least one.
func (x *scheduleSearch) withinBound(s *State, all []alternative) []alternative {
	bound := x.run.options.Preemptions
	if bound == nil || s.threads.searching.preemptions < *bound {
		return all
	}
	kept := all[:0]
	for _, a := range all {
		if !x.preempts(s, a) {
			kept = append(kept, a)
		}
	}
	if len(kept) < len(all) {
		x.verdicts.cutShort(s, Bound, fmt.Sprintf("a schedule needs more than %d preemptions; raise Options.Preemptions", *bound))
	}
	return kept
}

func (x *scheduleSearch) take(s *State, a alternative) {
	ts := s.threads
	at := &ts.searching
	if x.preempts(s, a) {
		at.preemptions++
	}
	if a.thread != at.last {
		at.last, at.streak = a.thread, 0
	}
	at.alternative, at.streak = 0, at.streak+1
	if !a.unpauses {
		t := ts.own(a.thread)
		t.left, t.slice = firstSlice, firstSlice
		x.machine.resume(s, a.thread, a.wake, true)
		return
	}
	for i, t := range ts.all {
		if ts.isPaused(t) {
			t = ts.own(i)
			t.slice = min(2*t.slice, longestSlice)
			t.left, t.print = t.slice, memory.Fingerprint{}
		}
	}
}
