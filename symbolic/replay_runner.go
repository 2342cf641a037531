package symbolic

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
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
	r.supervisor, r.dropsDead = replaySupervisor{r}, !r.detect.Leak
	return r
}

// begin returns the one state of a new run, which advance carries on. It has ended if the
// run did not get to its entry.
func (r *runner) begin(o *replayDriver, inputs *Inputs) *State {
	heap, ok := r.runPrologue(o, inputs)
	if !ok {
		return &State{status: ended}
	}
	return r.start(r.settings.entryIn(r.engine.program), heap)
}

func (r *runner) start(f *icfg.Function, heap memory.Heap) *State {
	s := r.stateAt(f, heap)
	s.status, s.traced = queued, r.replay.visit != nil
	return s
}

// runPrologue begins a new run, and returns memory as it is at the entry. It reports whether
// the run got there.
func (r *runner) runPrologue(o *replayDriver, inputs *Inputs) (heap memory.Heap, ok bool) {
	r.replay, r.inputs, r.mmu.OnUnknown = o, inputs, o.unknownByte
	if r.sampling {
		r.mmu.OnUnknown = nil
	}
	if r.settings.Entry != nil && !r.settings.InitialGlobals {
		heap = memory.UnknownHeap()
	}
	for _, f := range r.settings.prologue(r.engine.program) {
		s := r.start(f, heap)
		s.inPrologue = true
		for s.status == queued {
			r.advance(s, quantum)
			if s.status == queued && r.interrupted() {
				r.giveUp(s, Interrupted, "stopped in a constructor")
			}
		}
		if s.status == ended {
			return heap, false
		}
		heap = r.mmu.Fork(&s.heap)
	}
	return heap, true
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

// cutShort notes that the run stands for only some of those on its input.
func (p replaySupervisor) cutShort(*State, Reason, string) { p.runner.replay.chose = true }

func (p replaySupervisor) rely(s *State, premise semantics.Premise) {
	if o := p.runner.replay; s.inPrologue && !slices.Contains(o.premises, premise) {
		o.premises = append(o.premises, premise)
	}
}

func (p replaySupervisor) giveUp(s *State, why Reason, detail string) {
	if s.status != ended {
		p.runner.replay.stuckBy = why
		p.runner.replay.stuck = fmt.Errorf("%s: %s", s.UserNode().Pos, detail)
		p.end(s, GivenUp)
	}
}

func (p replaySupervisor) isQuantumOver() bool { return p.runner.interrupted() }

func (p replaySupervisor) isTarget(n *icfg.Node) bool {
	q := p.runner.questions
	return slices.ContainsFunc(q.nodeTargets[n], q.lacksWitness)
}

func (p replaySupervisor) wants(kind FaultKind, n *icfg.Node) bool {
	return p.runner.questions.wants(kind, n)
}

func (p replaySupervisor) arrive(s *State) bool {
	q := p.runner.questions
	p.runner.replay.hitTargets(matching(q.nodeTargets[s.top.at], q.lacksWitness), nil, s.Stack)
	return true
}

func (p replaySupervisor) report(s *State, _ *solve.Path, fault *Fault, stack icfg.CallStack) bool {
	if fault.Kind != DataRace && fault.Kind != Deadlock && fault.Kind != Leak {
		fault.Thread = s.Thread()
	}
	p.runner.replay.hitFault(p.runner.questions, fault, stack)
	return true
}
