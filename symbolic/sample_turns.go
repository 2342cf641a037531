package symbolic

import (
	"slices"

	"github.com/lutra/lutra/internal/samples"
)

// The most work for the run of a seed, and at first for that of the empty sample.
const (
	seedWork  = 200_000_000
	firstWork = 50_000
)

// headStart is the work that other plans get, for each share, after the empty sample has run. They
// finish a small program within it, and their witnesses are the plainer.
const headStart = 200_000

// sampleTurns is the searcher of [friendSearch.Sampling]. It fills the corpus, and leaves the
// rest of its turns to the strategy.
type sampleTurns struct {
	sampler
	turn func(samples.Sampler) bool

	held   []*State
	places []int // in held, by State.Index

	started, idle bool
	// retryAt is the Work at which a run that was cut off is given longer.
	retryAt int64
}

func (t *sampleTurns) Add(s, _ *State) {
	for len(t.places) <= s.Index() {
		t.places = append(t.places, 0)
	}
	t.places[s.Index()], t.held = len(t.held), append(t.held, s)
}

func (t *sampleTurns) Remove(s *State) {
	last, place := t.held[len(t.held)-1], t.places[s.Index()]
	t.held[place], t.places[last.Index()] = last, place
	t.held = slices.Delete(t.held, len(t.held)-1, len(t.held))
}

func (*sampleTurns) Update(*State) {}

func (t *sampleTurns) Next() *State {
	if len(t.held) == 0 {
		return nil
	}
	t.x.scheduler.sampled = true
	if t.idle = !t.prepare() && !t.turn(&t.sampler) && !t.hasCutOff(); t.idle {
		t.x.Charge(quantum) // so that a strategy which shares by work goes on to the others
	}
	return t.held[0]
}

// prepare takes one step that comes before the strategy's own, and reports whether there was any.
func (t *sampleTurns) prepare() bool {
	r, run := t.runner, t.x.scheduler.run
	if r.runner == nil {
		r.open(run)
		t.x.verdicts.confirmSightings(r, r.work())
	}
	if r.stride > 0 {
		work := t.charged(r.approach)
		t.corpus.markTaken(r.edges)
		t.x.verdicts.confirmSightings(r, work)
		return true
	}
	if !t.started {
		t.start()
		return true
	}
	if w := t.corpus.nextSeed(run.options.Seeds); w != nil {
		t.run(t.convert(w, seedWork), seedWork, false)
		return true
	}
	return t.takeArrival() || t.retry()
}

func (t *sampleTurns) start() {
	run := t.x.scheduler.run
	t.started, t.executions = true, t.x.Counter("executions")
	if len(t.Corpus()) == 0 {
		t.run(&samples.Sample{}, firstWork, true)
	}
	if len(run.plans) > 1 && len(run.options.Seeds) == 0 {
		t.x.scheduler.delay = headStart
	}
	t.retryAt = t.x.Work() + 4*firstWork
}

// takeArrival runs the input of a symbolic path that has come where no sample has.
func (t *sampleTurns) takeArrival() bool {
	for {
		a, ok := t.corpus.nextArrival()
		if !ok {
			return false
		}
		if t.hasRun(a.node) {
			continue
		}
		o, limit := newReplayDriver(t.x.Options()), 2*(a.steps+quantum)
		o.model, o.undisturbed = a.path, true
		t.replay(o, limit)
		t.run(t.convert(o.witness(), limit), slowCost*limit, false)
		return true
	}
}

func (t *sampleTurns) replay(o *replayDriver, limit int64) {
	v := &t.x.verdicts
	t.x.Charge(v.replayUntil(o, limit, func(*replayDriver) bool { return false }))
}

// convert returns the sample of a witness. A witness names its assumptions by the source, so
// it takes a run to learn their variables.
func (t *sampleTurns) convert(w *Witness, limit int64) *samples.Sample {
	options := t.x.Options()
	s := sampleOf(w, &options.Inputs)
	if slices.ContainsFunc(w.Assumes, func(a Assumption) bool { return a.Kind != AssumesUninitialised && len(a.Bytes) > 0 }) {
		o := newReplayDriver(options)
		o.assumeGiven(w.Assumes)
		o.feed = &feed{sample: s, inputs: &options.Inputs, assumed: o.assumed}
		t.replay(o, limit)
	}
	return s
}

func (t *sampleTurns) hasCutOff() bool {
	return slices.ContainsFunc(t.Corpus(), func(e *samples.Execution) bool { return e.CutOff })
}

// retry gives longer to a run that was cut off, each time that the work has doubled: as much
// again while no run has ended, and otherwise a little.
func (t *sampleTurns) retry() bool {
	work := t.x.Work()
	if work < t.retryAt {
		return false
	}
	all := t.Corpus()
	unfinished := slices.DeleteFunc(slices.Clone(all), func(e *samples.Execution) bool { return !e.CutOff })
	limit := work
	if len(unfinished) < len(all) {
		limit /= 8
	}
	t.retryAt = 2 * work
	if len(unfinished) > 0 {
		t.run(unfinished[t.x.Rand().IntN(len(unfinished))].Sample, limit, false)
	}
	return len(unfinished) > 0
}
