package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// This file has the primitives by which a model accounts for what it leaves out: it notes
// a premise, or lets a call fail.

// rely notes that what s does from here on rests on a premise. Once is enough for a path,
// since all that it can reach later it can reach now.
func (m *machine) rely(s *State, p semantics.Premise) {
	if s.premises.Has(p) {
		return
	}
	s.premises = s.premises.With(p)
	if startsMidway := m.settings.Entry != nil && !m.settings.InitialGlobals; startsMidway || p != semantics.OnLibraryState {
		m.supervisor.rely(s, p)
	}
}

// mayFail reports whether the settings lift the premise of AllocFails or CallFails.
func (m *machine) mayFail(p semantics.Premise) bool {
	if p == semantics.OnAllocations {
		return m.settings.MallocMayFail
	}
	return m.settings.CallsMayFail
}

func (m *machine) decideFailure(s *State, n *icfg.Node, p semantics.Premise, origin memory.Origin) bool {
	if !m.mayFail(p) {
		m.rely(s, p)
		return m.give(s, memory.Number(0), 8)
	}
	fails := m.unknown(origin, s.top.takeName(n), 1, s.UserNode(), "")
	if m.replay != nil && m.replay.failureWatchers != nil {
		m.replay.tellOfFailure(s, fails.Term(1))
	}
	return m.give(s, fails, 1)
}

// observed is the primitive Observed at n, in the frame f of a model.
func (m *machine) observed(f *Frame, n *icfg.Node) memory.Value {
	var seen semantics.Observation
	if m.engine.readsErrno {
		seen = semantics.ErrnoObserved
	}
	if n.Func.Name == "fork" && m.childMayExec(f) {
		seen |= semantics.ExecObserved
	}
	for f = f.caller; f != nil; f = f.caller {
		if f.layout.IsDead(f.at.Succs[0]) {
			return memory.Number(uint64(seen))
		}
		if !f.at.Func.Model {
			break
		}
	}
	return memory.Number(uint64(seen | semantics.ResultObserved))
}

// childMayExec is asked in the frame of fork.
func (m *machine) childMayExec(f *Frame) bool {
	var calls []*icfg.Node
	for f = f.caller; f != nil; f = f.caller {
		calls = append(calls, f.at)
	}
	return m.engine.children().MayExec(calls)
}

// isSymbolic ties its answer to a variable, so that a concrete run, in which nothing is
// symbolic, can read it from the path's model. The run of a sample has no such path.
func (m *machine) isSymbolic(s *State, n *icfg.Node, v memory.Value) bool {
	if m.replay != nil && m.replay.feed != nil {
		return m.giveUp(s, Unsupported, "a concrete run cannot tell whether a value is symbolic")
	}
	if m.sampling || m.replay != nil && m.replay.feed != nil {
		return m.giveUp(s, Unsupported, "a sample cannot tell what a search would hold as a term")
	}
	answer := m.unknown(memory.FromExternal, s.top.takeName(n), 1, s.UserNode(), "").Term(1)
	if m.replay != nil {
		return m.give(s, memory.Number(m.eval(s, answer)), 8)
	}
	holds := !v.IsPlain() && !v.IsPlainPointer()
	return m.assume(s, term.Eq(answer, term.Bool(holds))) && m.give(s, truth(holds), 8)
}
