package symbolic

import (
	"math/rand/v2"

	"github.com/lutra/lutra/solve"
)

// scheduler holds the states of one search, and decides which runs and for how long. It
// is the machine's brancher, since forks and queries are what it has to ration.
type scheduler struct {
	machine  *machine
	verdicts *verdicts
	run      *exploration
	planRun  *planRun
	solver   *solve.Solver
	meter    meter
	random   *rand.Rand

	searcher Searcher
	movable  func() bool // the extensions let states go to another worker
	slots    []slot
	states   []*State // by Index; nil where free
	free     []int32
	primary  int      // live states that are not auxiliary
	forked   []*State // during the current quantum
	asked    int      // branches of that quantum that went to the solver
	unforked *solve.Path
	goals    goals
	// schedules is nil until a state starts a second thread.
	schedules *scheduleSearch
	// hasForked says that the search has got to the first fork or split of a state that is not auxiliary.
	hasForked bool
	forecast  forecast

	paths, forks, pruned int64
	counters             map[string]*int64
	advances             int64
	// The work that one query may take: at most, and for now.
	fullBudget, allowance int64

	footprint footprint
	spending  spending

	samples      *sampleRunner // which the searches of one worker share
	samplers     []*sampleTurns
	sampled      bool // a sampler has used the current quantum
	sampledTurns int
	// decided says that a decider has used the current quantum, and afterTurn is what it has left to do.
	decided   bool
	afterTurn func()
	delay     float64 // ends the slice, and is added to the plan's clock
}

// The cost of things, in plain instructions.
const (
	slowCost   = 20
	forkCost   = 150
	queryCost  = 40
	solverCost = 3
)

func (c *scheduler) work() int64 {
	solved := c.meter.read(c.solver)
	return c.machine.work() + forkCost*c.forks + queryCost*solved.Queries + solverCost*solved.Work
}

func (c *scheduler) stats() Stats {
	solved := c.meter.read(c.solver)
	return Stats{
		Instructions: c.machine.instructions, Paths: c.paths, Forks: c.forks, Pruned: c.pruned,
		Queries: solved.Queries, SolverCalls: solved.BackendCalls,
	}
}
