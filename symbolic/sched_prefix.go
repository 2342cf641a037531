package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// Up to the first fork, all plans run one and the same path: the prefix. The first plan runs it for
// the others, which take over its state at that fork. Those that could only repeat it wait meanwhile.
// A plan that prunes, skips or widens runs on, since the prefix may never end.

// leastPrefix is the work from which a prefix is worth sharing.
const leastPrefix = 4 * sliceWork

// prefix is the outcome of the first plan's run up to its first fork. It is immutable.
type prefix struct {
	state   *State
	covered []*icfg.Node
	rests   []semantics.Premises // by target
}

// runsPrefix reports whether c is the first plan's search, and has yet to fork.
func (c *scheduler) runsPrefix() bool {
	return !c.hasForked && c.planRun == c.run.plans[0] && !c.planRun.isConcrete()
}

// noteFirstFork is told that s, the only state of c, is about to fork.
func (c *scheduler) noteFirstFork(s *State) {
	shares := c.runsPrefix() && len(c.run.plans) > 1 && c.work() >= leastPrefix && c.planRun.plan.keepsStates()
	c.hasForked = true
	if !shares {
		return
	}
	l := &c.planRun.incompleteness
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.isWhole() {
		return
	}
	p := &prefix{state: c.detached(s), rests: slices.Clone(l.rests)}
	for _, in := range c.machine.code {
		if in != nil && in.Traps&bytecode.TrapUncovered == 0 {
			p.covered = append(p.covered, in.Node)
		}
	}
	c.run.prefix.Store(p)
}

// skipPrefix replaces the only state of c, which is on its way to the first fork, by one that is there.
func (c *scheduler) skipPrefix() {
	p := c.run.prefix.Load()
	if p == nil || c.hasForked || c.primary != 1 || c.samplers != nil || c.planRun.hasDeciders.Load() || !c.planRun.plan.mayStartLate() {
		return
	}
	// What a plan prunes by rests on the states that it has let pass, so it must not be put back. No run
	// gets past the first fork without a query, or a split.
	if c.planRun.plan.prunes() && c.stats().Queries > 0 {
		return
	}
	behind := c.states[slices.IndexFunc(c.states, func(s *State) bool { return s != nil && s.aux == nil })]
	if behind.status != queued || !c.canMove(behind) {
		return
	}
	c.hasForked = true
	l := &c.planRun.incompleteness
	l.mu.Lock()
	for target, premises := range p.rests {
		l.rests[target] |= premises
	}
	l.mu.Unlock()
	c.end(behind, Moved)
	s := &State{}
	c.machine.copyState(s, p.state)
	c.adopt(s)
	for _, n := range p.covered {
		if in := c.machine.instruction(n); in.Traps&bytecode.TrapUncovered != 0 && s.IsLive() {
			c.machine.cover(s, in)
		}
	}
}

// isInLongPrefix reports whether c is running a prefix that is worth waiting for. One that is mostly
// symbolic is not, since a sample would get through it far sooner.
func (c *scheduler) isInLongPrefix() bool {
	work := c.work()
	return c.runsPrefix() && c.primary > 0 && work >= leastPrefix && c.machine.instructions >= work/4 && c.planRun.plan.keepsStates()
}

// waitsForPrefix reports whether c could only repeat what the first plan is doing.
func (c *scheduler) waitsForPrefix() bool {
	plan := c.planRun.plan
	return c.run.inLongPrefix.Load() && c.planRun != c.run.plans[0] && !c.hasForked && plan.mayStartLate() && !plan.prunes() && !c.planRun.isDeciding()
}
