package symbolic

// This file keeps the rounds and the deferred states of the search over schedules; see threads_search.go.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic/internal/history"
)

// scheduleSearch is the part of one search that deals with threads. States that have threads stay on its worker.
type scheduleSearch struct {
	*scheduler
	// contended numbers the points in the order in which they were found to be.
	contended map[history.Point]int
	roots     map[*State]*family
	unsettled []*family  // whose round is stale, or has no states left
	deferred  [][]*State // by delays; some may have ended
	held      int        // the live states among roots and deferred
	releaseAt int64      // the Work at which a deferred state is taken up, though others are running
	// keepsPaths says that an extension must see every path, so that none is ended for having been met.
	keepsPaths bool
	buffer     []alternative
	printer
}

// family is the schedules of one path, from where it starts its second thread.
type family struct {
	search *scheduleSearch
	// root is suspended there for as long as another round may be needed, and is nil afterwards. origin is a copy.
	root, origin *State
	round        *round
}

// round is one search of a family's schedules, with the contended points that were known at its start.
type round struct {
	family *family
	known  int
	live   int
	// met gives the fewest preemptions with which each state has been met.
	met map[memory.Fingerprint]int32
	// began is the search's Work at its start. A stale round goes on until due, to find more conflicts.
	began, due      int64
	isStale, isOver bool
}

const (
	// releasePeriod keeps inputs that never end from holding up the schedules.
	releasePeriod = 100_000
	leastGrace    = 10_000
	deferringCost = 400
)

func newScheduleSearch(c *scheduler) *scheduleSearch {
	plan := c.planRun.plan
	x := &scheduleSearch{
		scheduler: c, contended: map[history.Point]int{}, roots: map[*State]*family{},
		keepsPaths: plan.Count(func(t Traits) bool { return !t.NeedsEveryPath }) < len(plan.Extensions),
	}
	x.init(c.machine)
	c.schedules = x
	c.machine.hooks.add(Hooks{Forked: func(_, child *State) { x.count(child) }, Ended: x.noteEnd, Shed: x.shed})
	return x
}

// hold returns a suspended copy of s, which the searcher does not hear of.
func (x *scheduleSearch) hold(s *State) *State {
	quantum := len(x.forked)
	held := x.fork(s, s.path, s.path)
	x.forked = x.forked[:quantum]
	return held
}

// begin starts a family at s, and reports whether s may go on.
func (x *scheduleSearch) begin(s *State) bool {
	f := &family{search: x, root: x.hold(s), origin: &State{}}
	if s.status != queued {
		x.giveUp(f.root, Approximation, "an extension took over a state that was starting a thread")
		return false
	}
	x.machine.copyState(f.origin, s)
	x.keepNamesOf(s)
	x.roots[f.root] = f
	x.held++
	f.beginRound(s)
	return true
}

func (f *family) beginRound(s *State) {
	x := f.search
	f.round = &round{family: f, known: len(x.contended), met: map[memory.Fingerprint]int32{}, began: x.work()}
	s.threads = newThreads(history.New(true))
	s.threads.all[0].point = history.Point{User: s.top.at, At: s.top.at}
	s.threads.searching = searchPosition{round: f.round, prints: prints{heap: f.origin.heap}}
	s.entered = false
	x.count(s)
}

func (r *round) isContended(p history.Point) bool {
	if p.At.Is(icfg.AtomicSection) {
		return true // a run may end in it, and others must then have had the chance to go first
	}
	order, found := r.family.search.contended[p]
	return found && order < r.known
}

// noteConflict is told that s has made two steps conflict that nothing orders.
func (r *round) noteConflict(s *State, points ...history.Point) {
	f, x := r.family, r.family.search
	for _, p := range points {
		if r.isContended(p) {
			continue
		}
		if _, found := x.contended[p]; !found {
			x.contended[p] = len(x.contended)
		}
		if f.root == nil && !r.isStale {
			x.verdicts.cutShort(s, Approximation, "the schedules of a path were not searched again after a conflict was found")
		}
		if !r.isStale {
			r.isStale, r.due = true, x.work()+max(x.work()-r.began, leastGrace)
			x.unsettled = append(x.unsettled, f)
		}
	}
}

// count has the round of s know of it.
func (x *scheduleSearch) count(s *State) {
	if s.threads != nil && s.aux == nil && !s.threads.searching.counted {
		s.threads.searching.counted = true
		s.threads.searching.round.live++
	}
}

func (x *scheduleSearch) noteEnd(s *State, _ Ending) {
	if s.threads == nil {
		if f := x.roots[s]; f != nil {
			delete(x.roots, s)
			f.root, x.held = nil, x.held-1
		}
		return
	}
	at := &s.threads.searching
	if at.deferred {
		x.held--
	}
	if at.counted {
		if at.round.live--; at.round.live == 0 && !at.round.isStale {
			x.unsettled = append(x.unsettled, at.round.family)
		}
	}
}

// deferRest leaves the further alternatives of the current choice to a copy of s.
func (x *scheduleSearch) deferRest(s *State) {
	x.machine.effort += deferringCost + 2*int64(len(s.threads.all))
	rest := x.hold(s)
	if rest.status != suspended {
		return
	}
	at := &rest.threads.searching
	at.alternative, at.delays, at.deferred = at.alternative+1, at.delays+1, true
	for len(x.deferred) <= at.delays {
		x.deferred = append(x.deferred, nil)
	}
	x.deferred[at.delays] = append(x.deferred[at.delays], rest)
	x.held++
}

// tend starts rounds, ends families and takes up deferred states, before each quantum. It reports whether
// the search has a state left.
func (x *scheduleSearch) tend() bool {
	for {
		families := x.unsettled
		x.unsettled = nil
		for _, f := range families {
			if !f.settle() {
				x.unsettled = append(x.unsettled, f)
			}
		}
		if x.primary > x.held && x.work() < x.releaseAt {
			return true
		}
		if x.releaseAt = x.work() + releasePeriod; !x.release() || x.primary > x.held {
			return x.primary > 0
		}
	}
}

// settle reports whether nothing is left to do for f, for now.
func (f *family) settle() bool {
	x, r := f.search, f.round
	switch {
	case f.root == nil:
	case !r.isStale && r.live == 0:
		r.met = nil
		x.end(f.root, Retired)
	case r.isStale && (r.live == 0 || x.work() >= r.due):
		r.isOver, r.met = true, nil
		s := x.hold(f.root)
		f.beginRound(s)
		x.resume(s, nil)
	default:
		return !r.isStale
	}
	return true
}

// release takes up one of the deferred states with the fewest delays, and reports whether there was one.
func (x *scheduleSearch) release() bool {
	for delays, states := range x.deferred {
		if len(states) == 0 {
			continue
		}
		s := states[len(states)-1]
		states[len(states)-1], x.deferred[delays] = nil, states[:len(states)-1]
		switch {
		case s.status != suspended:
		case s.threads.searching.round.isOver:
			x.end(s, Retired)
		default:
			s.threads.searching.deferred, x.held = false, x.held-1
			x.resume(s, nil)
		}
		return true
	}
	return false
}

// shed drops the half of the deferred states that have the most delays, and forgets the states that were met.
func (x *scheduleSearch) shed() {
	excess := x.held / 2
	for delays, states := range slices.Backward(x.deferred) {
		kept := max(len(states)-excess, 0)
		for _, s := range states[kept:] {
			if s.status == suspended && s.threads.searching.round.isOver {
				x.end(s, Retired)
			} else if s.status == suspended {
				x.drop(s)
			}
		}
		x.deferred[delays], excess = slices.Clone(states[:kept]), excess-len(states[kept:])
	}
	for _, f := range x.roots {
		f.round.met = map[memory.Fingerprint]int32{}
	}
}

// withoutReductions returns the plans for a program that may start a thread. What prunes, skips or widens
// reasons from one stack, so it is left out, and so is an optional plan that was there for its sake.
func withoutReductions(plans []Plan) (kept []Plan) {
	reduces := func(e Extension) bool {
		traits, _ := TraitsOf(e)
		return traits.reduces()
	}
	for _, plan := range plans {
		if !plan.Optional || !slices.ContainsFunc(plan.Extensions, reduces) {
			plan.Extensions = slices.DeleteFunc(slices.Clone(plan.Extensions), reduces)
			kept = append(kept, plan)
		}
	}
	return kept
}

// insistsOnReduction reports whether a plan that must run prunes or skips, which the default portfolio never asks for.
func insistsOnReduction(plan Plan) bool {
	return !plan.Optional && slices.ContainsFunc(plan.Extensions, func(e Extension) bool {
		traits, _ := TraitsOf(e)
		return traits.Prunes || traits.Skips
	})
}
