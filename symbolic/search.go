package symbolic

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
)

// Search is one worker's part of one plan: its states and its searcher.
// Strategies and extensions act through it, on the goroutine that calls them.
type Search struct {
	engine  *Engine
	run     *exploration
	options *Options
	planRun *planRun
	solver  *solve.Solver
	meter   meter
	random  *rand.Rand
	// replay is set in a concrete run, which never forks and has no plan.
	replay  *replayDriver
	checker *Search // makes the concrete runs of this one

	mmu      *memory.MMU
	bound    *State
	frames   framePool
	code     []*instr // by Node.ID; nil until the function first runs
	watchers map[*icfg.Node][]*watcher
	detect   struct{ leak, overflow, uninitialised, abort bool }

	searcher            Searcher
	hooks               hookSet
	extensions          composition
	slots               []slot
	states              []*State // by Index; nil where free
	free                []int32
	primary             int      // live states that are not auxiliary
	forked              []*State // during the current quantum
	asked               int      // branches of that quantum that went to the solver
	unforked            *solve.Path
	step                Step
	goals               goals
	arms                [128]switchCacheEntry
	accelerationBackoff accelerationBackoff

	stats    Stats
	counters map[string]*int64
	effort   int64 // beyond instructions and the solver
	covered  int   // nodes of the user's
	advances int64
	// The work that one query may take: at most, and for now.
	fullBudget, allowance int64
}

func newSearch(run *exploration) *Search {
	e, o := run.engine, &run.options
	lazyLength := o.LazyLength
	if lazyLength == 0 {
		lazyLength = 4
	}
	x := &Search{
		engine: e, run: run, options: o,
		mmu:      e.space.NewMMU(lazyLength),
		frames:   make(framePool, len(e.program.Functions)),
		code:     make([]*instr, len(e.program.Nodes)),
		watchers: map[*icfg.Node][]*watcher{},
		counters: map[string]*int64{},
	}
	x.detect.leak = slices.Contains(o.Detect, Leak)
	x.detect.overflow = slices.Contains(o.Detect, SignedOverflow)
	x.detect.uninitialised = slices.Contains(o.Detect, Uninitialised)
	x.detect.abort = slices.Contains(o.Detect, Abort)
	return x
}

// Context ends when the run does.
func (x *Search) Context() context.Context { return x.run.ctx }

// Engine returns the engine, which has the program and its graph.
func (x *Search) Engine() *Engine { return x.engine }

// Options returns those of the run. The caller must not change them.
func (x *Search) Options() *Options { return x.options }

// Plan returns the plan that x is a part of.
func (x *Search) Plan() Plan { return x.planRun.plan }

// Entry returns the function at which the run begins.
func (x *Search) Entry() *icfg.Function { return x.run.entry() }

// Solver returns the solver, which the searches of one worker share.
func (x *Search) Solver() *solve.Solver { return x.solver }

// Rand returns the only source of chance that keeps a run repeatable.
func (x *Search) Rand() *rand.Rand { return x.random }

// Stats returns the counts of this search, without its Counters.
func (x *Search) Stats() Stats {
	stats, solved := x.stats, x.meter.read(x.solver)
	stats.Queries, stats.SolverCalls = solved.Queries, solved.BackendCalls
	return stats
}

// Counter returns a count that appears under name in Stats.Counters. That of
// "recoveries" is Stats.Recoveries.
func (x *Search) Counter(name string) *int64 {
	if x.counters[name] == nil {
		x.counters[name] = new(int64)
	}
	return x.counters[name]
}

// The cost of things, in plain instructions.
const (
	slowCost   = 20
	forkCost   = 150
	queryCost  = 40
	solverCost = 3
)

// Work estimates the effort spent so far, in plain instructions of a few
// nanoseconds each. It is the same in every run, so budgets should count it.
func (x *Search) Work() int64 {
	solved := x.meter.read(x.solver)
	return x.stats.Instructions + x.effort + forkCost*x.stats.Forks + queryCost*solved.Queries + solverCost*solved.Work
}

// Charge adds an extension's or a searcher's own effort to Work.
func (x *Search) Charge(work int64) { x.effort += work }

// Warn adds a line to the report, once.
func (x *Search) Warn(text string) { x.run.warn(text) }

// IsCovered reports whether a state that is not auxiliary has got to n.
func (x *Search) IsCovered(n *icfg.Node) bool {
	in := x.code[n.ID]
	return in != nil && in.traps&trapUncovered == 0
}

// Operand returns the value of an operand in a frame.
func (x *Search) Operand(f *Frame, o icfg.Operand) memory.Value {
	if o.Kind == icfg.InRegister {
		return f.Register(o.Reg)
	}
	return x.engine.space.Constant(o)
}
