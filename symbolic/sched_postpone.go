package symbolic

// A query cannot be paused, so one plan's hard query would hold up all the others.
// Each plan but the first therefore starts with a small allowance for each
// query. A node whose query needs more is tried again in a later quantum, with
// twice the allowance.

// leastAllowance is in the solver's units of work.
const leastAllowance = 8_000_000

// allow sets the budget for the queries of one quantum of s.
func (x *Search) allow(s *State) {
	budget := x.fullBudget
	if s.aux != nil {
		// Nothing is lost with such a state, and its queries can be far harder than any caller's.
		const least, part = 1_000_000, 16
		budget = min(budget, least+x.Work()/solverCost/part)
	} else if x.planRun != x.run.plans[0] {
		budget = min(budget, max(leastAllowance, x.allowance))
	}
	x.solver.SetBudget(budget)
}

// postpone ends the quantum of s, after an unknown answer, if the query has yet to
// have the full budget. An auxiliary state is not worth that.
func (x *Search) postpone(s *State) bool {
	budget := x.solver.Budget()
	if budget == x.fullBudget || s.aux != nil || x.run.ctx.Err() != nil {
		return false
	}
	x.allowance, x.asked = 2*budget, maxSolverBranches
	return true
}
