package triage

// The sampling search confirms warnings by concrete runs alone. Fuzzing and concolic search
// (strategy/fuzz, strategy/concolic) grow one corpus for all the warnings of a program. A third
// plan, in sampling_turn.go, inspects the runs that come near a warning, and fails their calls.
//
// To run a corpus again would cost as much as it took to find, so the search does not end with its
// turn. It waits in a goroutine of its own, which never runs at the same time as its caller.

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/strategy/concolic"
	"github.com/lutra/lutra/strategy/fuzz"
	"github.com/lutra/lutra/symbolic"
)

// The shares of the plans.
const fuzzShare, concolicShare, inspectionShare = 1.0, 0.25, 0.75

// A search is stale once it has gone without news for as much work as it had done before, times
// staleFactor, and for leastPatience and staleWorkPerNode for each of the user's nodes.
// It then ends its turn, and has growth times that patience in the next.
const staleFactor, staleWorkPerNode, leastPatience = 3, 1500, 400_000

// sampling is that search. Its inspector's run is that of the program which is executed: for a
// library, a copy with a driver.
type sampling struct {
	*inspector
	judged  *run
	program *run
	drivers *drivers // nil if the program has a main
	inputs  symbolic.Inputs
	seeds   []*lutra.Witness
	// addsFiles says that the search chooses the files. restart, unless it is nil, makes it begin
	// again with those of inputs, and with the samples of carried.
	addsFiles bool
	restart   context.CancelFunc
	carried   []*samples.Sample
	// texts are tried as the standard input, like the stock inputs.
	texts [][]byte
	goals []*goal

	// whole lasts until the search is stopped, and turn for one turn.
	whole, turn context.Context
	cancel      context.CancelFunc
	resume      chan context.Context
	paused      chan struct{}
	ended       chan struct{}

	// searches are those of the plans. newsAt is the fuzzer's work when a run last took a new edge or
	// decided a warning.
	searches         []*symbolic.Search
	newsAt, patience int64
	isStale          bool
	toldAt           time.Time

	agenda
	mu sync.Mutex
	// reported are the witnesses of faults that the other plans have found.
	reported []*lutra.Witness
}

// goal is a warning in the sampling search.
type goal struct {
	// task is in terms of the program that is executed, and attempt in those of the one that is judged.
	task    *task
	attempt *attempt
	// tries counts the failures that have been injected for it.
	tries map[callingContext]int
	// passes counts the runs of the corpus that may have come to its statement.
	passes int
}

func (g *goal) isOpen() bool {
	q := g.attempt.task
	return !q.outcome.isFinal() && !q.of.outcome.isFinal() && !q.of.isSettled && !q.isUncalled
}

func (g *goal) isDue() bool {
	q := g.attempt.task
	return g.isOpen() && (!q.of.sitsOut || q.run.record.session == nil)
}

// planSampling adds the attempt, unless the options say how to search, or where to start.
func (c *run) planSampling(q *task) {
	o := &c.options.Search
	if o.Entry == "" && o.Strategy == nil && len(o.Plans)+len(o.Extensions) == 0 {
		q.attempts = append(q.attempts, &attempt{task: q, setting: setting{sampled: true}, confirms: true})
	}
}

// sample gives the search a turn, which ends with ctx. It begins the search if need be.
func (c *run) sample(whole, ctx context.Context, attempts []*attempt) {
	if c.sampling == nil {
		c.sampling = c.newSampling(whole)
	}
	k := c.sampling
	select {
	case k.resume <- ctx:
		select {
		case <-k.paused:
		case <-k.ended:
		}
	case <-k.ended:
	}
	for _, a := range attempts {
		isLast := !slices.ContainsFunc(a.task.pending(), func(other *attempt) bool { return other != a })
		a.done = a.done || whole.Err() == nil && (k.hasEnded() || k.isStale && isLast)
	}
}

func (k *sampling) hasEnded() bool {
	select {
	case <-k.ended:
		return true
	default:
		return false
	}
}

// stopSampling ends the search, if there is one.
func (c *run) stopSampling() {
	if k := c.sampling; k != nil {
		k.cancel()
		<-k.ended
		c.sampling = nil
	}
}

func (c *run) newSampling(whole context.Context) *sampling {
	k := &sampling{judged: c, program: c, resume: make(chan context.Context), paused: make(chan struct{}), ended: make(chan struct{})}
	k.patience = leastPatience + staleWorkPerNode*int64(c.userNodes)
	k.whole, k.cancel = context.WithCancel(cmp.Or(c.record.session, whole))
	for _, q := range c.tasks {
		for _, a := range q.pending() {
			if a.sampled {
				k.goals = append(k.goals, &goal{task: q, attempt: a, tries: map[callingContext]int{}})
			}
		}
	}
	go func() {
		defer close(k.ended)
		select {
		case k.turn = <-k.resume:
			k.search()
		case <-k.whole.Done():
		}
	}()
	return k
}

// pausing is a strategy that lets the search pause between its steps.
type pausing struct {
	symbolic.Strategy
	k *sampling
}

func (p pausing) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	p.k.searches = append(p.k.searches, x)
	return pausingSearcher{p.Strategy.NewSearcher(x), p.k}
}

type pausingSearcher struct {
	symbolic.Searcher
	k *sampling
}

func (p pausingSearcher) Next() *symbolic.State {
	p.k.betweenSteps()
	return p.Searcher.Next()
}

// fuzzed returns the work of the fuzzer, which is the search's clock.
func (k *sampling) fuzzed() int64 { return k.searches[0].Work() }

// betweenSteps inspects the seeds and the faults that have been found, and ends the turn if that is due.
func (k *sampling) betweenSteps() {
	for k.turn.Err() == nil && k.takeWitness() {
	}
	if time.Since(k.toldAt) > leastWait/4 {
		k.toldAt = time.Now()
		k.judged.record.progress(lutra.Progress{Stats: k.searches[0].Stats()})
	}
	work, staleAt := k.fuzzed(), (1+staleFactor)*k.newsAt+k.patience
	if k.isStale = work > staleAt && (!k.isBehind() || work > growth*growth*staleAt); k.isStale {
		k.patience = max(growth*k.patience, work)
	}
	if k.isStale || k.turn.Err() != nil || !slices.ContainsFunc(k.goals, (*goal).isDue) {
		k.pause()
	}
}

// pause ends a turn, and waits for the next.
func (k *sampling) pause() {
	select {
	case k.paused <- struct{}{}:
	case <-k.whole.Done():
		return
	}
	select {
	case k.turn = <-k.resume:
	case <-k.whole.Done():
	}
}

func (k *sampling) search() {
	if k.judged.entry != nil {
		k.inputs, k.seeds = k.judged.sampledInputs()
		k.addsFiles = k.judged.mayAddFiles()
		for _, w := range k.seeds {
			if w != nil && len(w.Stdin) > 0 {
				k.texts = append(k.texts, w.Stdin)
			}
		}
	} else if !k.addDrivers() {
		return
	}
	for restarts := 0; k.whole.Err() == nil; restarts++ {
		ctx, cancel := context.WithCancel(k.whole)
		k.searches, k.newsAt, k.restart = nil, 0, nil
		if restarts < mostRestarts && k.addsFiles {
			k.restart = cancel
		}
		k.explore(ctx)
		isRestarted := ctx.Err() != nil
		if cancel(); !isRestarted {
			break
		}
	}
	// The search ends when its last target is hit, or if the program reads no input.
	for k.inspector != nil && k.whole.Err() == nil && k.takeWitness() {
		if k.turn.Err() != nil {
			k.pause()
		}
	}
}

func (k *sampling) explore(ctx context.Context) {
	given := &k.judged.options.Search
	o := lutra.Options{
		Inputs: k.inputs, FuzzSize: given.FuzzSize, Seeds: k.seeds, HavocExternals: given.HavocExternals, LoopBound: given.LoopBound,
		MaxMemory: given.MaxMemory, Seed: given.Seed, Solver: given.Solver, Timeout: -1, Jobs: 1, KeepWitnesses: true,
		Plans: []symbolic.Plan{
			{Strategy: pausing{fuzz.New(), k}, Share: fuzzShare},
			{Strategy: pausing{concolic.New(), k}, Share: concolicShare},
			{Strategy: pausing{k, k}, Share: inspectionShare},
		},
		Adjust: func(o *symbolic.Options) { o.PassHarmlessFaults = true },
		OnResult: func(r lutra.Result) {
			k.mu.Lock()
			defer k.mu.Unlock()
			if r.Witness != nil {
				k.reported = append(k.reported, r.Witness)
			}
		},
	}
	for _, g := range k.goals {
		for _, t := range k.program.sampledTargets(g.task) {
			t.Name = strconv.Itoa(len(o.Targets))
			o.Targets = append(o.Targets, lutra.AtNodes(t))
		}
	}
	report, err := lutra.Reach(ctx, k.program.program, o)
	if err != nil {
		k.judged.record.warn("fuzzing has stopped: " + err.Error())
		return
	}
	k.judged.record.findings.Stats.Add(report.Stats)
}

// sampledTargets returns what the search is to aim at. A loss is no fault to the engine, so the
// target of a leak only steers the search, and keeps it from ending.
func (c *run) sampledTargets(q *task) []symbolic.Target {
	var nodes []*icfg.Node
	if q.leak == nil {
		nodes = q.subject.nodes()
	}
	if q.leak == nil && q.isConfirmedBelow() {
		nodes = c.below(q.nodes)
	}
	if len(nodes) == 0 {
		return []symbolic.Target{{Nodes: q.nodes, Fault: true, Kinds: []symbolic.FaultKind{symbolic.Assertion}}}
	}
	return []symbolic.Target{{Nodes: nodes, Fault: true, Kinds: q.faultKinds()}}
}

// decide gives a goal the outcome that its evidence has earned.
func (k *sampling) decide(g *goal, e *evidence, limit int64) {
	outcomeOf := func(e *evidence) Outcome {
		switch {
		case g.task.missesRealloc(e.witness):
			return Undecided
		case k.assumesVariable(e.witness):
			return Undecided // left to the searches that can tell whether the variable matters
		case k.drivers != nil:
			return k.outcomeOfDriver(e, limit)
		}
		return Confirmed
	}
	q, outcome := g.attempt.task, outcomeOf(e)
	if outcome == Undecided || outcome == q.outcome {
		return
	}
	if !k.judged.options.Search.KeepWitnesses {
		plain := k.shrink(k.whole, k.withoutUnusedFiles(e, limit), k.inputs, limit, func(again *evidence) bool {
			return (again.caveat == "" || again.caveat == e.caveat) && outcomeOf(again) == outcome
		})
		if outcomeOf(plain) == outcome {
			e = plain
		}
	}
	r := e.result()
	if k.drivers != nil {
		r = k.resultOfDriver(e)
	}
	k.judged.record.decide(q, outcome, e.explained(r, outcome))
}

// explained adds to the result of some evidence what it assumes.
func (e *evidence) explained(r lutra.Result, outcome Outcome) lutra.Result {
	if r.Detail = assumptions(r.Witness, outcome == Conditional); outcome == Conditional {
		r.Reason = symbolic.Approximation
	}
	if e.caveat == unusedNull { // so that a native run looks for it
		r.Witness.Assumes = append(slices.Clip(r.Witness.Assumes), symbolic.Assumption{Kind: symbolic.AssumesHarmlessFault, Site: siteAt(e.fault.Node.Pos)})
	}
	if e.caveat != "" {
		r.Detail = strings.TrimPrefix(r.Detail+"; "+e.caveat, "; ")
	}
	return r
}
