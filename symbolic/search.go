package symbolic

import (
	"context"
	"math/rand/v2"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// Search is one worker's part of one plan: its states and its searcher.
// Strategies and extensions act through it, on the goroutine that calls them.
type Search struct {
	machine    machine   // executes nodes
	scheduler  scheduler // holds states, forks them, and picks the one to run
	verdicts   verdicts  // confirms hits, and records what is left unexplored
	extensions composition
	friendPart
}

// searchSupervisor is what the machine of a search reports to.
type searchSupervisor struct {
	*scheduler
	*verdicts
}

func newSearch(run *exploration, plan *planRun, solver *solve.Solver, runner *runner) *Search {
	x := &Search{extensions: composition{run: run, planRun: plan}}
	x.friendPart = friend.Offer(friendSearch{x})
	m, supervisor := &x.machine, searchSupervisor{&x.scheduler, &x.verdicts}
	m.init(run.engine, &run.options.Semantics)
	m.inputs, m.loopBound, m.tracksCoverage = &run.options.Inputs, run.options.LoopBound, true
	m.supervisor, m.brancher = supervisor, supervisor
	m.mmu.NotesBlanks, m.mmu.LayersPointers = true, !m.detect.Leak
	x.verdicts = verdicts{machine: m, run: run, planRun: plan, runner: runner}
	x.scheduler = scheduler{
		machine: m, verdicts: &x.verdicts, run: run, planRun: plan, solver: solver,
		movable: x.extensions.areMovable, counters: map[string]*int64{}, fullBudget: solver.Budget(),
		forecast: newForecast(),
	}
	return x
}

// Context ends when the run does.
func (x *Search) Context() context.Context { return x.scheduler.run.ctx }

// Engine returns the engine, which has the program and its graph.
func (x *Search) Engine() *Engine { return x.machine.engine }

// Options returns those of the run. The caller must not change them.
func (x *Search) Options() *Options { return &x.scheduler.run.options }

// Plan returns the plan that x is a part of.
func (x *Search) Plan() Plan { return x.scheduler.planRun.plan }

// Entry returns the function at which the run begins.
func (x *Search) Entry() *icfg.Function { return x.scheduler.run.entry() }

// Solver returns the solver, which the searches of one worker share.
func (x *Search) Solver() *solve.Solver { return x.scheduler.solver }

// Rand returns the only source of chance that keeps a run repeatable.
func (x *Search) Rand() *rand.Rand { return x.scheduler.random }

// Stats returns the counts of this search, without its Counters.
func (x *Search) Stats() Stats { return x.scheduler.stats() }

// Counter returns a count that appears under name in Stats.Counters. That of
// "recoveries" is Stats.Recoveries.
func (x *Search) Counter(name string) *int64 {
	if x.scheduler.counters[name] == nil {
		x.scheduler.counters[name] = new(int64)
	}
	return x.scheduler.counters[name]
}

// Work estimates the effort spent so far, in plain instructions of a few
// nanoseconds each. It is the same in every run, so budgets should count it.
func (x *Search) Work() int64 { return x.scheduler.work() }

// Charge adds an extension's or a searcher's own effort to Work.
func (x *Search) Charge(work int64) { x.machine.effort += work }

// Warn adds a line to the report, once.
func (x *Search) Warn(text string) { x.scheduler.run.warn(text) }

// IsCovered reports whether a state that is not auxiliary has got to n.
func (x *Search) IsCovered(n *icfg.Node) bool {
	in := x.machine.code[n.ID]
	return in != nil && in.Traps&bytecode.TrapUncovered == 0
}

// Operand returns the value of an operand in a frame.
func (x *Search) Operand(f *Frame, o icfg.Operand) memory.Value { return x.machine.operand(f, o) }

// Advanced says that the search has made progress that coverage does not show,
// such as a subtree that was proved. Its plan then gets more of the time.
func (x *Search) Advanced() { x.scheduler.advances++ }

// IsOpen reports whether a target, given by its index in Options.Targets, is
// still to be decided.
func (x *Search) IsOpen(target int) bool { return x.scheduler.run.isOpen(target) }

// Wants reports whether the run still looks for a fault of a kind, whose
// [Fault.Node] is n. Once false, it stays so.
func (x *Search) Wants(kind FaultKind, n *icfg.Node) bool { return x.scheduler.run.wants(kind, n) }

// Goals returns the nodes of the open targets. The caller must not change them.
func (x *Search) Goals() []*icfg.Node { return x.scheduler.currentGoals().nodes }

// Distances measures to Goals, and is nil if the run has no targets. It is a new
// pointer whenever they have changed, which happens only between quanta.
func (x *Search) Distances() *icfg.Distances { return x.scheduler.currentGoals().distances }

// Distance returns the length of the shortest way from s to an open target, or
// [icfg.Infinite]. Inside a model that may fault at a target, it is zero.
func (x *Search) Distance(s *State) int { return x.scheduler.distance(s) }

// IsHopeless reports whether the graph shows that s can hit nothing that the run
// still looks for. Such a state is ended after its quantum.
func (x *Search) IsHopeless(s *State) bool { return x.scheduler.isHopeless(s) }

// FallsTo returns the last successor of a Switch that another falls through to,
// doing nothing that anyone looks for. Stacked labels then make one path: unless
// [State.Trace] is on, a symbolic value goes straight there.
func (x *Search) FallsTo(n *icfg.Node, successor int) int { return x.machine.sameAs(nil, n, successor) }
