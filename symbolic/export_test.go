package symbolic

import (
	"context"

	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// Stepper runs one plan under a test's control, in the fast loop or in the
// reference interpreter.
type Stepper struct{ *Search }

type capturing struct {
	Strategy
	stepper *Stepper
}

func (c capturing) NewSearcher(x *Search) Searcher {
	c.stepper.Search = x
	return c.Strategy.NewSearcher(x)
}

// NewStepper returns a stepper for the first plan, with one state at the entry.
func NewStepper(ctx context.Context, e *Engine, options Options) (p Stepper) {
	run := newExploration(ctx, e, options)
	run.memory.Close()
	run.plans = []*planRun{newPlanRun(Plan{Strategy: capturing{options.Plans[0].Strategy, &p}}, len(options.Targets), 1)}
	run.workers = []*worker{{run: run}}
	run.workers[0].prepare()
	return p
}

// Next returns the state to run, or nil if none is left.
func (p Stepper) Next() *State {
	c := &p.scheduler
	c.forked, c.asked = nil, 0
	if c.primary == 0 {
		return nil
	}
	s := c.searcher.Next()
	p.machine.bind(s)
	return s
}

// Fast runs at most fuel nodes of s in the fast loop, and returns how many it ran.
func (p Stepper) Fast(s *State, fuel int64) int64 { return p.machine.runFast(s, fuel) }

// MostFused is the least fuel with which fused instructions run.
const MostFused = bytecode.MostFused

// FuseAll takes the traps for coverage out of every function, and fuses it as a concrete run would.
func (p Stepper) FuseAll() {
	m := &p.machine
	m.dropsDead = !m.detect.Leak
	for _, f := range m.engine.program.Functions {
		for _, n := range f.Nodes {
			m.instruction(n).SetTrap(bytecode.TrapUncovered, false)
		}
		m.fuse(f)
	}
}

// CountEdges returns the counts of the edges that are taken from here on, as a sample's are.
func (p Stepper) CountEdges() []uint32 {
	m := &p.machine
	m.edges = newEdgeCounts(m.engine.edges())
	clear(m.code)
	return m.edges.counts
}

// Accelerate reports whether loop acceleration has moved s to the end of a loop.
func (p Stepper) Accelerate(s *State) bool { return p.machine.accelerate(s) }

// Reference runs one node of s in the reference interpreter.
func (p Stepper) Reference(s *State) { p.machine.stepReference(s) }
