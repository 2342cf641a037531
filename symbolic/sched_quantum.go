package symbolic

// A state runs for one quantum at a time: at most so many instructions, and maxSolverBranches branches that go to the
// solver. Otherwise a path that spins on a symbolic condition would have quanta
// thousands of times as long as those that fork.
const (
	quantum           = 10_000
	maxSolverBranches = 16
)

func (c *scheduler) isQuantumOver() bool {
	return len(c.forked) > 0 || c.asked >= maxSolverBranches || c.run.isInterrupted()
}

// runQuantum runs the state that the searcher picks, to its next fork.
func (c *scheduler) runQuantum() {
	if c.schedules != nil && !c.schedules.tend() {
		return
	}
	c.updateGoals()
	s := c.searcher.Next()
	if c.sampled {
		c.endSampledQuantum(s)
		return
	}
	if c.decided {
		c.endDecidedQuantum(s)
		return
	}
	if c.samplers != nil || c.planRun.hasDeciders.Load() {
		c.planRun.ranState.Store(true)
	}
	if s == nil || s.status != queued {
		c.giveUpAll(Approximation, "the strategy left states unexplored")
		return
	}
	if !c.dropIfHopeless(s) {
		c.forecast.observe(s, c.paths+c.pruned, c.primary)
		c.estimateMemory(s)
		c.allow(s)
		c.machine.advance(s, quantum)
		c.machine.effort += slowCost
	}
	for _, child := range c.forked {
		if child.status == queued {
			c.dropIfHopeless(child)
		}
	}
	c.forked, c.asked = c.forked[:0], 0
	if s.status == queued && !c.dropIfHopeless(s) {
		c.searcherOf(s).Update(s)
	}
}
