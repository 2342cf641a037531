package symbolic

import (
	"strings"

	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// branch cuts s short if it is not known whether a side is possible.
func (c *scheduler) branch(s *State, cond *term.Term, keep bool) (holds bool, other *State, ok bool) {
	c.asked++
	start := c.solver.Stats().Work
	sides := c.solver.Branch(c.run.ctx, s.path, cond)
	c.chargeSolver(start)
	yes, no := sides.True, sides.False
	if yes.Status == solve.Unknown || no.Status == solve.Unknown {
		if c.postpone(s) {
			return false, nil, false
		}
		why := c.whyUnsolved()
		c.verdicts.cutShort(s, why.reason, why.detail)
	}
	switch {
	case s.status == ended || yes.Status != solve.Sat && no.Status != solve.Sat:
		c.end(s, GivenUp)
		return false, nil, false
	case yes.Status != solve.Sat:
		s.path = no.Path
		return false, nil, true
	case no.Status != solve.Sat:
		s.path = yes.Path
		return true, nil, true
	case keep:
		return true, c.fork(s, yes.Path, no.Path), true
	}
	return false, c.fork(s, no.Path, yes.Path), true
}

func (c *scheduler) narrowed(path *solve.Path, cond *term.Term) solve.Side {
	defer c.chargeSolver(c.solver.Stats().Work)
	return c.solver.Assume(c.run.ctx, path, cond)
}

func (c *scheduler) mayHold(path *solve.Path, cond *term.Term) bool {
	defer c.chargeSolver(c.solver.Stats().Work)
	return c.solver.Check(c.run.ctx, path, cond) != solve.Unsat
}

func (c *scheduler) whyUnsolved() obstacle {
	if c.run.ctx.Err() != nil {
		return c.run.whyStopped()
	}
	if strings.Contains(c.solver.Why(), memlimit.WhyInterrupted) {
		return obstacle{reason: OutOfMemory, detail: memlimit.WhyInterrupted}
	}
	return obstacle{reason: SolverGaveUp, detail: c.solver.Why()}
}

func (c *scheduler) mayContinue(s *State, large bool) bool {
	if large {
		c.estimateMemory(s)
	}
	switch {
	case c.run.stopped.Load():
		why := c.run.whyStopped()
		c.giveUp(s, why.reason, why.detail)
	case large && c.run.ranShort():
		c.drop(s)
	}
	return s.status != ended
}
