package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// followerControl is a follower as its machine sees it. What the run hits is of no interest,
// since its sample has been run.
type followerControl struct{ f *follower }

func (c followerControl) end(s *State, how Ending)            { c.f.end(s, how) }
func (c followerControl) giveUp(s *State, _ Reason, _ string) { c.f.end(s, GivenUp) }
func (c followerControl) isQuantumOver() bool                 { return c.f.isQuantumOver() }

func (c followerControl) wants(kind FaultKind, n *icfg.Node) bool {
	return c.f.sampler.x.Wants(kind, n)
}

func (followerControl) cutShort(*State, Reason, string)                         {}
func (followerControl) rely(*State, semantics.Premise)                          {}
func (followerControl) isTarget(*icfg.Node) bool                                { return false }
func (followerControl) arrive(*State) bool                                      { return true }
func (followerControl) report(*State, *solve.Path, *Fault, icfg.CallStack) bool { return true }
func (followerControl) resume(_, _ *State)                                      {}
func (followerControl) postpone(*State) bool                                    { return false }
func (followerControl) whyUnsolved() obstacle                                   { return obstacle{reason: SolverGaveUp} }
func (followerControl) missedFault(*State, FaultKind, *icfg.Node, obstacle)     {}

func (c followerControl) branch(s *State, cond *term.Term, _ bool) (holds bool, other *State, ok bool) {
	return c.f.decide(s, cond), nil, true
}

func (c followerControl) narrowed(path *solve.Path, cond *term.Term) solve.Side {
	x := c.f.sampler.x
	side := x.Solver().Assume(x.Context(), path, cond)
	c.f.repaired = c.f.repaired || side.Status == solve.Sat && path.Eval(cond) == 0
	return side
}

func (c followerControl) mayHold(path *solve.Path, cond *term.Term) bool {
	x := c.f.sampler.x
	return x.Solver().Check(x.Context(), path, cond) != solve.Unsat
}

func (c followerControl) mayContinue(s *State, _ bool) bool {
	if c.f.isQuantumOver() {
		c.f.end(s, Retired)
	}
	return s.status != ended
}
