package symbolic

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lutra/lutra/icfg"
)

// exploration is what the workers and plans of one run share.
type exploration struct {
	engine  *Engine
	options Options
	ctx     context.Context
	cancel  context.CancelFunc
	stopped atomic.Bool
	// shortages counts the times that memory has run short, and urgency those since
	// it last had room.
	shortages, urgency atomic.Int64
	// collecting is set while memory is collected at the limit, and closed afterwards.
	collecting atomic.Pointer[chan struct{}]
	// undeclared gathers what a search with no targets has read of an empty world.
	undeclared atomic.Uint32

	// The targets, by the nodes that hit them.
	nodeTargets, faultTargets map[*icfg.Node][]int
	mayLeak                   []bool       // by target
	exits                     []*icfg.Node // where leaks are found, if a target may be one
	decided                   []atomic.Bool
	open                      atomic.Int32

	plans   []*planRun
	workers []*worker

	mu       sync.Mutex // guards what follows, and orders the callbacks
	results  []Result   // by target
	faults   []Result
	found    sync.Map // of faultKey
	answered bool     // the run stopped because nothing was left to ask
	warnings []string
	failure  error
}

type faultKey struct {
	kind FaultKind
	file string
	line int32
}

func keyOf(kind FaultKind, n *icfg.Node) faultKey { return faultKey{kind, n.Pos.File, n.Pos.Line} }

// Explore searches until it has its answers, has explored everything, or ctx ends.
// In the last case it returns the results so far, and no error. After an error in
// the search itself, it returns those too.
func (e *Engine) Explore(ctx context.Context, options Options) (*Report, error) {
	if err := options.validate(e.program); err != nil {
		return nil, err
	}
	run := newExploration(ctx, e, options)
	defer run.cancel()
	run.work()
	return run.report(), run.failure
}

func newExploration(ctx context.Context, e *Engine, options Options) *exploration {
	count := len(options.Targets)
	run := &exploration{
		engine: e, options: options,
		nodeTargets: map[*icfg.Node][]int{}, faultTargets: map[*icfg.Node][]int{},
		mayLeak: make([]bool, count), decided: make([]atomic.Bool, count), results: make([]Result, count),
	}
	run.ctx, run.cancel = context.WithCancel(ctx)
	run.stopped.Store(ctx.Err() != nil)
	context.AfterFunc(run.ctx, func() { run.stopped.Store(true) })
	run.open.Store(int32(count))
	for i, t := range options.Targets {
		byNode := run.nodeTargets
		if t.Fault {
			byNode = run.faultTargets
		}
		for _, n := range t.Nodes {
			byNode[n] = append(byNode[n], i)
			allocates := n.Kind == icfg.Call || n.Kind == icfg.Alloc
			run.mayLeak[i] = run.mayLeak[i] || allocates && t.counts(Leak) && slices.Contains(options.Detect, Leak)
		}
	}
	if slices.Contains(run.mayLeak, true) {
		for _, n := range e.program.Nodes {
			if run.isExit(n) {
				run.exits = append(run.exits, n)
			}
		}
	}
	return run
}

func (run *exploration) entry() *icfg.Function {
	return cmp.Or(run.options.Entry, run.engine.program.Start)
}

// isExit counts code that cannot be seen, and at a start in the middle a call through
// a pointer, since either may end the program.
func (run *exploration) isExit(n *icfg.Node) bool {
	entry := run.options.Entry
	return n.Is(icfg.Exit) || n.IsOpaque() || n.Kind == icfg.Return && n.Func == entry || entry != nil && n.Kind == icfg.Call && n.Callee() == nil
}

// finish stops the run because it has its answers. The caller holds the lock.
func (run *exploration) finish() {
	run.answered = run.answered || run.ctx.Err() == nil
	run.stopped.Store(true)
	run.cancel()
}

func (run *exploration) fail(err error) {
	run.mu.Lock()
	defer run.mu.Unlock()
	run.failure = cmp.Or(run.failure, err)
	run.stopped.Store(true)
	run.cancel()
}

func (run *exploration) warn(text string) {
	run.mu.Lock()
	defer run.mu.Unlock()
	if !slices.Contains(run.warnings, text) {
		run.warnings = append(run.warnings, text)
	}
}

// decide records the verdict on a target, unless it has one.
func (run *exploration) decide(target int, r Result) {
	run.mu.Lock()
	defer run.mu.Unlock()
	if run.decided[target].Swap(true) {
		return
	}
	r.Target = run.options.Targets[target].Name
	run.results[target] = r
	if run.options.OnResult != nil {
		run.options.OnResult(r)
	}
	if run.open.Add(-1) == 0 && !run.options.AllFaults {
		run.finish()
	}
}

// addFault records a fault for Options.AllFaults, unless it is known.
func (run *exploration) addFault(r Result) {
	run.mu.Lock()
	defer run.mu.Unlock()
	if run.options.FirstFault && len(run.faults) > 0 {
		return
	}
	if _, known := run.found.LoadOrStore(keyOf(r.Fault.Kind, r.Fault.Node), true); known {
		return
	}
	r.Target = r.Fault.Node.Pos.String()
	run.faults = append(run.faults, r)
	if run.options.OnResult != nil {
		run.options.OnResult(r)
	}
	if run.options.FirstFault {
		run.finish()
	}
}

// whyStopped returns the cause to give for the states that are left.
func (run *exploration) whyStopped() obstacle {
	if errors.Is(run.ctx.Err(), context.DeadlineExceeded) {
		return obstacle{Timeout, "the time ran out; raise --timeout"}
	}
	return obstacle{Interrupted, "the search was stopped"}
}

func (run *exploration) report() *Report {
	stop := run.whyStopped()
	report := &Report{Stats: run.progress().Stats, Warnings: run.warnings}
	for _, l := range run.plans {
		exhausted := l.isExhausted()
		if run.failure != nil || l.withdrawn.Load() {
			continue // a state may have been lost half way through a node
		}
		if run.open.Load() > 0 || !run.answered {
			l.abandon(stop)
			run.prove(l)
		}
		report.Complete = report.Complete || exhausted && l.whole.reason == ""
	}
	if report.Complete && run.options.AllFaults && len(run.faults) == 0 {
		report.Warnings = slices.Concat(report.Warnings, undeclared(run.undeclared.Load()).warnings(report.Stats.Forks > 0))
	}
	var whole obstacle
	for _, l := range run.plansByAuthority() {
		whole = cmp.Or(whole, l.whole)
	}
	if !report.Complete && !run.answered {
		whole = cmp.Or(whole, stop)
		report.Reason, report.Detail = whole.reason, whole.detail
	}
	for i, t := range run.options.Targets {
		if !run.decided[i].Load() {
			var m obstacle
			for _, l := range run.plansByAuthority() {
				m = cmp.Or(m, l.obstacles[i])
			}
			m = cmp.Or(m, stop)
			if m.reason == Bound && run.options.LoopBound > 0 {
				m.detail += "; the target is not reachable within the bound"
			}
			run.results[i] = Result{Target: t.Name, Verdict: Unknown, Reason: m.reason, Detail: m.detail}
		}
	}
	slices.SortFunc(run.faults, func(a, b Result) int {
		return cmp.Or(cmp.Compare(a.Fault.File, b.Fault.File), cmp.Compare(a.Fault.Line, b.Fault.Line), cmp.Compare(a.Fault.Kind, b.Fault.Kind))
	})
	report.Results = append(append([]Result{}, run.results...), run.faults...)
	return report
}

// plansByAuthority puts first the plans that ran to their end, whose obstacles say
// more than that the time ran out.
func (run *exploration) plansByAuthority() []*planRun {
	var done, others []*planRun
	for _, l := range run.plans {
		switch {
		case l.withdrawn.Load():
		case l.isExhausted() && (l.plan.isExact() || l.whole.reason != Approximation):
			done = append(done, l)
		default:
			others = append(others, l)
		}
	}
	return append(done, others...)
}

// prove decides the targets for which a plan has recorded no obstacle. Every state of the plan
// must have ended or been abandoned.
func (run *exploration) prove(l *planRun) {
	if l.withdrawn.Load() {
		return
	}
	for i, m := range l.obstacles {
		if m.reason == "" {
			run.decide(i, Result{Verdict: Unreachable, Premises: slices.Sorted(slices.Values(l.rests[i]))})
		}
	}
}
