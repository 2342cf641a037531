package symbolic

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
)

// runner makes concrete runs, one after another, on a machine of its own. It needs no
// search, and keeps its code, frames and caches from one run to the next.
type runner struct {
	machine
	questions   *questions
	interrupted func() bool
}

func newRunner(e *Engine, settings *Semantics, q *questions, interrupted func() bool) *runner {
	r := &runner{questions: q, interrupted: interrupted}
	r.init(e, settings)
	r.supervisor = replaySupervisor{r}
	return r
}

// begin returns the one state of a new run, which advance carries on.
func (r *runner) begin(o *replayDriver, inputs *Inputs) *State {
	r.replay, r.inputs, r.mmu.OnUnknown = o, inputs, o.unknownByte
	s := r.stateAt(r.settings.entryIn(r.engine.program), r.settings.hasUnknownGlobals())
	s.status, s.traced = queued, o.visit != nil
	return s
}

func (r *runner) end(s *State, how Ending) {
	if s.status == ended {
		return
	}
	r.replay.infeasible = how == Infeasible
	if how == Faulted {
		r.replay.status = abortStatus
	}
	r.recycle(s)
}

// replaySupervisor writes what happens in a concrete run to its driver.
type replaySupervisor struct{ runner *runner }

func (p replaySupervisor) end(s *State, how Ending) { p.runner.end(s, how) }

// cutShort has nothing to record, since a concrete run proves nothing.
func (replaySupervisor) cutShort(*State, Reason, string) {}

func (replaySupervisor) rely(*State, semantics.Premise) {}

func (p replaySupervisor) giveUp(s *State, _ Reason, detail string) {
	if s.status != ended {
		p.runner.replay.stuck = fmt.Errorf("%s: %s", s.UserNode().Pos, detail)
		p.end(s, GivenUp)
	}
}

func (p replaySupervisor) isQuantumOver() bool { return p.runner.interrupted() }

func (p replaySupervisor) isTarget(n *icfg.Node) bool {
	q := p.runner.questions
	return slices.ContainsFunc(q.nodeTargets[n], q.isOpen)
}

func (p replaySupervisor) wants(kind FaultKind, n *icfg.Node) bool {
	return p.runner.questions.wants(kind, n)
}

func (p replaySupervisor) arrive(s *State) bool {
	p.runner.replay.hitTargets(p.runner.questions.openTargets(s.top.at), nil, s.Stack)
	return true
}

func (p replaySupervisor) report(_ *State, _ *solve.Path, fault *Fault, stack icfg.CallStack) bool {
	p.runner.replay.hitFault(p.runner.questions, fault, stack)
	return true
}
