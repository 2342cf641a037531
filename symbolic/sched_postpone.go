package symbolic

// A query cannot be paused, so one plan's hard query would hold up all the others.
// Each plan therefore starts with a small allowance for each query, but for the first
// if none runs samples. A node whose query needs more is tried again in a later quantum, with
// twice the allowance.

// leastAllowance is in the solver's units of work.
const leastAllowance = 8_000_000

// allow sets the budget for the queries of one quantum of s.
func (c *scheduler) allow(s *State) {
	budget := c.fullBudget
	if s.aux != nil {
		// Nothing is lost with such a state, and its queries can be far harder than any caller's.
		const least, part = 1_000_000, 16
		budget = min(budget, least+c.work()/solverCost/part)
	} else if c.planRun != c.run.plans[0] || c.run.corpus.wanted.Load() {
		budget = min(budget, max(leastAllowance, c.allowance))
	}
	c.solver.SetBudget(budget)
}

// postpone ends the quantum of s, after an unknown answer, if the query has yet to
// have the full budget. An auxiliary state is not worth that.
func (c *scheduler) postpone(s *State) bool {
	budget := c.solver.Budget()
	if budget == c.fullBudget || s.aux != nil || c.run.ctx.Err() != nil {
		return false
	}
	c.allowance, c.asked = 2*budget, maxSolverBranches
	return true
}
