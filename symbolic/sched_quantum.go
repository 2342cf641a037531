package symbolic

// A state runs for one quantum at a time: at most so many instructions, and maxSolverBranches branches that go to the
// solver. Otherwise a path that spins on a symbolic condition would have quanta
// thousands of times as long as those that fork.
const (
	quantum           = 10_000
	maxSolverBranches = 16
)

func (x *Search) isQuantumOver() bool {
	return len(x.forked) > 0 || x.asked >= maxSolverBranches || x.run.stopped.Load() || x.run.ranShort()
}

// runQuantum runs the state that the searcher picks, to its next fork.
func (x *Search) runQuantum() {
	x.updateGoals()
	s := x.searcher.Next()
	if s == nil || s.status != queued {
		x.giveUpAll(Approximation, "the strategy left states unexplored")
		return
	}
	if !x.dropIfHopeless(s) {
		x.allow(s)
		x.advance(s, quantum)
		x.effort += slowCost
	}
	for _, child := range x.forked {
		if child.status == queued {
			x.dropIfHopeless(child)
		}
	}
	x.forked, x.asked = x.forked[:0], 0
	if s.status == queued && !x.dropIfHopeless(s) {
		x.searcherOf(s).Update(s)
	}
}

// advance runs s for at most fuel instructions, and no further than a fork.
func (x *Search) advance(s *State, fuel int64) {
	x.bind(s)
	for fuel > 0 && s.status == queued && !x.isQuantumOver() {
		done := int64(1)
		if s.traced {
			x.stepReference(s)
		} else {
			done = x.runFast(s, fuel)
		}
		fuel -= done
		x.stats.Instructions += done
		if s.status != ended {
			s.steps += done
		}
	}
	if fuel <= 0 && s.status == queued && len(x.forked) == 0 {
		x.accelerateIfDue(s)
	}
}
