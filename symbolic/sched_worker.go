package symbolic

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"sync"

	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
)

// worker is one goroutine, which shares its time among the plans.
type worker struct {
	run       *exploration
	index     int
	solver    *solve.Solver
	accounts  []*account // by plan
	finisher  *account   // the plan that is on course to finish, if any
	samples   sampleRunner
	wake      chan struct{}
	shortages int64

	mu        sync.Mutex
	published Progress
}

// work runs the workers until they are done.
func (run *exploration) work() {
	jobs := max(run.options.Jobs, 1)
	for _, plan := range run.options.Plans {
		run.plans = append(run.plans, newPlanRun(plan, len(run.options.Targets), jobs))
	}
	for i := range jobs {
		run.workers = append(run.workers, &worker{run: run, index: i, wake: make(chan struct{}, 1)})
	}
	var ready, done sync.WaitGroup
	ready.Add(jobs)
	for _, w := range run.workers {
		done.Go(func() {
			run.guard(w.prepare)
			ready.Done()
			ready.Wait()
			run.guard(w.loop)
			w.close()
		})
	}
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		run.guard(run.supervise)
	}()
	done.Wait()
	run.cancel()
	<-watched
}

// guard makes a panic the run's error.
func (run *exploration) guard(f func()) {
	if err := guarded(f); err != nil {
		run.fail(err)
	}
}

// guarded turns a panic, in a strategy or in the engine, into an error.
func guarded(f func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	f()
	return nil
}

func (w *worker) prepare() {
	run := w.run
	if run.options.NewSolver != nil {
		w.solver = run.options.NewSolver()
	} else {
		w.solver = solve.New(solve.Options{Backends: []solve.Backend{memlimit.Backend(bitblast.New())}})
	}
	runner := newRunner(run.engine, &run.options.Semantics, &run.questions, run.isInterrupted)
	for i, l := range run.plans {
		search := newSearch(run, l, w.solver, runner)
		c := &search.scheduler
		c.random = rand.New(rand.NewPCG(run.options.Seed, uint64(w.index)<<32|uint64(i)))
		l.searches[w.index], c.samples = c, &w.samples
		w.accounts = append(w.accounts, &account{search: c, share: cmp.Or(l.plan.Share, 1)})
		c.searcher = l.plan.Strategy.NewSearcher(search)
		if err := search.extensions.attach(search); err != nil {
			run.fail(err)
			return
		}
		if i%len(run.workers) == w.index && !l.withdrawn.Load() {
			s, arrives := c.verdicts.firstState()
			l.offer(s)
			c.adopt(l.take())
			if !arrives {
				c.end(s, Exited)
			}
			w.accounts[i].busy = true
		}
	}
	w.joinCorpus()
}

func (w *worker) loop() {
	for !w.run.stopped.Load() {
		b := w.pick()
		if b == nil {
			select {
			case <-w.wake:
			case <-w.run.ctx.Done():
				return
			}
			continue
		}
		w.serve(b)
		w.publish()
		w.pauseIfWaiting()
	}
}

// pick returns the plan that gets the next time slice, among those for which w has a state.
func (w *worker) pick() *account {
	var best *account
	for _, b := range w.accounts {
		if b.busy && (best == nil || b.precedes(best)) {
			best = b
		}
	}
	for _, b := range w.accounts {
		if b.busy && b.search.waitsForPrefix() {
			b.clock = max(b.clock, best.clock) // it has nothing to make up for afterwards
		}
	}
	for _, b := range w.accounts {
		if b.busy {
			continue
		}
		if s := b.search.planRun.take(); s != nil {
			b.search.adopt(s)
			b.busy = true
			if best != nil {
				b.clock = max(b.clock, best.clock)
			}
			best = cmp.Or(best, b)
		}
	}
	return best
}

// serve runs one plan for a slice of work.
func (w *worker) serve(b *account) {
	c, run := b.search, w.run
	c.meter.toggle(c.solver)
	start := c.work()
	c.skipPrefix()
	for c.primary > 0 && c.work()-start < sliceWork && c.delay == 0 && run.ctx.Err() == nil {
		if c.planRun.withdrawn.Load() {
			c.giveUpAll(Approximation, "the plan was withdrawn")
			break
		}
		c.runQuantum()
		if n := run.shortages.Load(); n != w.shortages {
			w.shortages = n
			w.shed(run.urgency.Load())
		}
	}
	c.meter.toggle(c.solver)
	w.charge(b, c.work()-start)
	if c.planRun == run.plans[0] {
		run.inLongPrefix.Store(c.isInLongPrefix())
	}
	if c.planRun.idle.Load() > 0 && c.donate() {
		for _, other := range run.workers {
			select {
			case other.wake <- struct{}{}:
			default:
			}
		}
	}
	if c.primary == 0 {
		b.busy = false
		if c.planRun.rest() {
			w.sampleOn(c.planRun)
			run.exhausted(c.planRun)
		}
	}
}

// exhausted draws the conclusions of a plan whose states have all ended.
func (run *exploration) exhausted(l *planRun) {
	run.prove(l)
	all := true
	for _, other := range run.plans {
		all = all && (other.isExhausted() || run.isSecondary(other))
	}
	if !l.withdrawn.Load() && l.isWhole() {
		run.completed.Store(true)
	}
	if l.isFinal() || all {
		run.stopped.Store(true)
		run.cancel()
	}
}

// isFinal reports whether no plan could do better than l, whose states have all ended. An exact plan
// is cut short only by the program, and any other plan would be too.
func (l *planRun) isFinal() bool {
	return !l.withdrawn.Load() && (l.isWhole() || l.runsStates() && l.plan.isExact() && !l.lostStates.Load())
}

func (w *worker) publish() {
	var p Progress
	for _, b := range w.accounts {
		c := b.search
		stats := c.stats()
		for name, count := range c.counters {
			if name == "recoveries" {
				stats.Recoveries = *count
				continue
			}
			if stats.Counters == nil {
				stats.Counters = map[string]int64{}
			}
			stats.Counters[name] = *count
		}
		p.Stats.Add(stats)
		p.States += c.liveStates()
		p.Covered = max(p.Covered, c.machine.covered)
	}
	if w.samples.runner != nil {
		p.Covered = max(p.Covered, w.samples.covered)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.published = p
}

func (w *worker) close() {
	w.publish()
	for _, b := range w.accounts {
		for _, h := range b.search.machine.hooks.all {
			if h.Closed != nil {
				w.run.guard(h.Closed)
			}
		}
	}
	if w.solver != nil {
		w.solver.Close()
	}
}

func (run *exploration) progress() Progress {
	p := Progress{Open: int(run.open.Load())}
	for _, w := range run.workers {
		w.mu.Lock()
		p.Stats.Add(w.published.Stats)
		p.States += w.published.States
		p.Covered = max(p.Covered, w.published.Covered)
		w.mu.Unlock()
	}
	return p
}
