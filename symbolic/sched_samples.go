package symbolic

import (
	"slices"
	"time"
)

// This file schedules the plans that run samples: when they start, wait and end.

// patience is how many turns in a row a plan must give to samples before it counts as one
// that runs nothing else.
const patience = 64

// joinCorpus lets the plans that run samples go first, since an input of zeros or a seed may hit a
// target behind a query that takes seconds, and has the others offer their paths to the corpus.
func (w *worker) joinCorpus() {
	if !w.run.corpus.wanted.Load() {
		return
	}
	for _, b := range w.accounts {
		if b.search.samplers != nil {
			b.clock = -1
		}
		b.search.machine.hooks.add(Hooks{Covered: w.run.corpus.offer})
	}
}

// endSampledQuantum takes the place of a quantum that a sampler has used. A plan that has nothing to
// try waits for as long as another may add to the corpus.
func (c *scheduler) endSampledQuantum(s *State) {
	c.sampled = false
	c.sampledTurns++
	c.planRun.waiting.Store(c.isWaiting())
	switch {
	case s == nil || s.status != queued || c.dropIfHopeless(s):
	case c.isWaiting() && !slices.ContainsFunc(c.run.plans, func(l *planRun) bool { return !l.waiting.Load() && !l.isExhausted() }):
		c.giveUpAll(Approximation, "samples prove nothing, and none is left to try; choose a symbolic strategy")
	}
}

func (c *scheduler) isWaiting() bool {
	return c.onlySamples() && !slices.ContainsFunc(c.samplers, func(t *sampleTurns) bool { return !t.idle })
}

// pauseIfWaiting keeps a worker from spinning while only other workers have anything to do.
func (w *worker) pauseIfWaiting() {
	if len(w.run.workers) > 1 && !slices.ContainsFunc(w.accounts, func(b *account) bool { return b.busy && !b.search.isWaiting() }) {
		time.Sleep(time.Millisecond)
	}
}

// sampleOn gives the samplers and deciders some more work before the run ends with l, if what l has left out is
// for the solver's sake or an approximation. A sample may well get past such an obstacle. An entry
// in the middle is an approximation by itself, and gets none.
func (w *worker) sampleOn(l *planRun) {
	const leastWork, horizon, decidingWork = 3_000_000, 4, 100_000_000
	run := w.run
	if why := l.whole.reason; why != SolverGaveUp && why != Approximation || run.options.Entry != nil || !l.isFinal() {
		return
	}
	run.prove(l)
	for _, b := range w.accounts {
		c := b.search
		for start := c.work(); b.busy && c.planRun.isDeciding() && !run.stopped.Load() && c.work()-start < decidingWork; {
			w.serve(b)
		}
		if !c.planRun.isConcrete() {
			continue
		}
		for start := c.work(); b.busy && !c.isWaiting() && !run.stopped.Load() && c.work()-start < leastWork+horizon*max(b.progressAt-start, 0); {
			w.serve(b)
		}
	}
}

// onlySamples reports whether it has become clear that c runs none of its states.
func (c *scheduler) onlySamples() bool { return c.sampledTurns >= patience && c.planRun.isConcrete() }

// isConcrete reports whether the plan has samplers, and has not run a state.
func (l *planRun) isConcrete() bool { return l.hasSamplers.Load() && !l.ranState.Load() }

// runsStates is false for a plan that only runs samples, or only decides.
func (l *planRun) runsStates() bool { return !l.isConcrete() && !l.isDeciding() }

// isSecondary reports whether l runs no states, beside a plan that does. The run does not
// wait for it, and does not give its reasons.
func (run *exploration) isSecondary(l *planRun) bool {
	return !l.runsStates() && slices.ContainsFunc(run.plans, func(other *planRun) bool { return other.runsStates() && !other.withdrawn.Load() })
}
