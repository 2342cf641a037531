package symbolic

import (
	"math"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// longestStride is how many instructions the snapshot moves at a time.
const longestStride = 1 << 16

// sampleRunner runs samples as fast as it can. It writes no witness, and only notes the
// edges that a run takes and what it hits. The searches of one worker share it.
type sampleRunner struct {
	*runner
	driver *replayDriver
	feed   feed
	// stopped reports whether the search has been.
	stopped func() bool

	// snapshot is the run as it stands before its first input, which every sample shares.
	// It is nil if the prologue reads one. Until stride is zero, it is still being moved there.
	snapshot *State
	stride   int64
	spared   int64 // the work up to the snapshot
	// ambient are the unknowns that the run has read before the snapshot.
	ambient []*term.Term

	state     State // of the current run
	deadline  int64 // in its machine's work
	ending    Ending
	sightings []sighting
	// wasFirst says that the run has come to a node before any plan.
	wasFirst bool
	// misses counts, for each sighting, the times that a concrete run did not confirm it.
	misses map[sighting]int
	// hits counts the runs that have had each feature, and edgeHits each edge or a copy of it.
	hits, edgeHits []uint32
}

// sighting is a target at a node or, with a kind, a fault.
type sighting faultAt

// open makes the machine, unless that has been done.
func (r *sampleRunner) open(run *exploration) {
	if r.runner != nil {
		return
	}
	edges := run.corpus.open(run.engine)
	r.runner = newRunner(run.engine, &run.options.Semantics, &run.questions, run.isInterrupted)
	r.supervisor = sampleSupervisor{replaySupervisor{r.runner}, r}
	r.sampling, r.tracksCoverage, r.loopBound, r.edges = true, true, run.options.LoopBound, newEdgeCounts(edges)
	r.feed.inputs, r.stopped, r.misses = &run.options.Inputs, run.stopped.Load, map[sighting]int{}
	r.hooks.add(Hooks{Covered: func(_ *State, n *icfg.Node) {
		if run.corpus.isFirstAt(n) {
			r.wasFirst = true
		}
	}})
	r.driver, r.deadline = &replayDriver{feed: &r.feed}, math.MaxInt64
	r.hits, r.edgeHits = make([]uint32, buckets*len(edges.original)), make([]uint32, len(edges.original))

	r.reset(&samples.Sample{})
	if s := r.begin(r.driver, r.feed.inputs); s.status == queued && !r.feed.consulted {
		r.snapshot, r.stride, r.ambient = s, longestStride, slices.Clone(r.feed.unknowns)
	}
}

// workSoFar is that of the runs of all plans.
func (r *sampleRunner) workSoFar() int64 {
	if r.runner == nil {
		return 0
	}
	return r.work()
}

func (r *sampleRunner) reset(s *samples.Sample) {
	r.feed.reset(s)
	r.edges.reset()
	taken := &r.driver.taken
	*taken = Witness{Inputs: taken.Inputs[:0], Args: taken.Args[:0], Stdin: taken.Stdin[:0]}
	r.sightings, r.ending, r.wasFirst = r.sightings[:0], Retired, false
}

// approach moves the snapshot one stride towards the first read of an input. A stride that
// gets there is undone, and the next stops short of it.
func (r *sampleRunner) approach() {
	r.reset(&samples.Sample{})
	s := &State{}
	r.restore(s, r.snapshot)
	before, work := r.instructions, r.work()
	r.advance(s, r.stride)
	if s.status == queued && !r.feed.consulted {
		room := max(mostUnknowns/2-len(r.ambient), 0)
		r.ambient = append(r.ambient, r.feed.unknowns[:min(len(r.feed.unknowns), room)]...)
		r.snapshot, r.spared = s, r.spared+r.work()-work
		return
	}
	r.end(s, Retired)
	r.stride = max(min(r.stride, r.instructions-before)-1, 0)
}

// restore makes s a state of m that is ready to go on from a snapshot.
func (m *machine) restore(s, snapshot *State) {
	m.copyState(s, snapshot)
	s.status, m.bound = queued, nil
}

// canResume reports whether the run of s passes through the snapshot.
func (r *sampleRunner) canResume(s *samples.Sample) bool {
	return r.snapshot != nil && !slices.ContainsFunc(s.Choices, func(c samples.Choice) bool {
		return slices.ContainsFunc(r.ambient, func(v *term.Term) bool { return v.Value() == c.Variable.Value() })
	})
}

// run runs a sample for about so much work past the snapshot, and calls visit, unless it is nil,
// before each node. A run that is cut off ends as Retired.
func (r *sampleRunner) run(sample *samples.Sample, limit int64, visit func(*State)) {
	friend.Of(r.mmu).Transiently(func() { r.runToEnd(sample, limit, visit) })
}

func (r *sampleRunner) runToEnd(sample *samples.Sample, limit int64, visit func(*State)) {
	r.reset(sample)
	r.driver.visit = visit
	s := &r.state
	if r.canResume(sample) {
		r.restore(s, r.snapshot)
		r.feed.unknowns = append(r.feed.unknowns, r.ambient...)
	} else {
		s, limit = r.begin(r.driver, r.feed.inputs), limit+r.spared
	}
	s.traced, r.deadline = visit != nil, r.work()+limit
	for s.status == queued && r.work() <= r.deadline && !r.stopped() {
		r.advance(s, quantum)
	}
	if r.ending == GivenUp && r.work() > r.deadline {
		r.ending = Retired // in the middle of a long copy
	}
	r.end(s, Retired)
	r.deadline = math.MaxInt64
}

// sampleSupervisor notes what a run hits, for a run with a witness to confirm.
type sampleSupervisor struct {
	replaySupervisor
	samples *sampleRunner
}

func (p sampleSupervisor) end(s *State, how Ending) {
	if s.status != ended {
		p.samples.ending = how
		p.runner.end(s, how)
	}
}

func (p sampleSupervisor) isQuantumOver() bool {
	r := p.samples
	return r.stride > 0 && r.feed.consulted || r.work() > r.deadline || r.interrupted()
}

func (p sampleSupervisor) giveUp(s *State, _ Reason, _ string) { p.end(s, GivenUp) }

func (p sampleSupervisor) arrive(s *State) bool {
	p.samples.sight(sighting{node: s.top.at})
	return true
}

func (p sampleSupervisor) report(_ *State, _ *solve.Path, fault *Fault, _ icfg.CallStack) bool {
	if p.wants(fault.Kind, fault.Node) {
		p.samples.sight(sighting{fault.Kind, fault.Node})
	}
	return true
}

func (r *sampleRunner) sight(what sighting) {
	const mostMisses = 8
	if r.misses[what] < mostMisses && !slices.Contains(r.sightings, what) {
		r.sightings = append(r.sightings, what)
	}
}

// isSought reports whether a run that is confirmed to have a sighting would still be news.
func (q *questions) isSought(what sighting) bool {
	if what.kind != "" {
		return q.wants(what.kind, what.node)
	}
	return slices.ContainsFunc(q.nodeTargets[what.node], q.lacksWitness)
}

// hasHit reports whether the run of o has had a sighting.
func (o *replayDriver) hasHit(q *questions, what sighting) bool {
	if what.kind != "" {
		return o.faults[faultAt(what)]
	}
	return slices.ContainsFunc(q.nodeTargets[what.node], func(target int) bool { return o.targets[target] })
}

// confirmSightings gives the runner's last sample the usual concrete run, if it has hit
// anything. That run writes the witnesses.
func (v *verdicts) confirmSightings(r *sampleRunner, work int64) {
	q := &v.run.questions
	sought := slices.DeleteFunc(r.sightings, func(what sighting) bool { return !q.isSought(what) })
	if len(sought) == 0 {
		return
	}
	o := newReplayDriver(&v.run.options)
	o.feed = &feed{sample: r.feed.sample.Clone(), inputs: r.feed.inputs}
	v.machine.effort += v.replayUntil(o, replaySlack+2*(r.spared+work), func(o *replayDriver) bool {
		return o.hasHit(q, sought[len(sought)-1])
	})
	v.publish(o)
	for _, what := range sought {
		if q.isSought(what) {
			r.misses[what]++
		}
	}
}
